import { clockOf, hasOffset, repeatsClock } from './capture-time.ts';
import { uniteKeywords, withoutRepeats } from './keywords.ts';
import { firstOfEach, type Metadata } from './metadata.ts';
import { comparableText } from './written-text.ts';

/** Sidecars come weakest first. Their fields win over the file's own, and all keywords are united. */
export function mergeMetadata(own: Metadata, sidecars: Metadata[]): Metadata {
  const sources = [own, ...sidecars];
  const { fallbackDate, ...fields } = firstOfEach(...sources.toReversed());
  const { takenAt = fallbackDate, subsecond } = sources.reduce(dateAfter, {});
  const keywords = uniteKeywords(sources.flatMap((source) => source.keywords ?? []));
  return firstOfEach({ ...fields, takenAt, subsecond, keywords });
}

/** A stronger source may correct the date. If it only repeats it, the camera's own offset and fraction stay. */
function dateAfter(weaker: Metadata, stronger: Metadata): Metadata {
  if (!stronger.takenAt) return weaker;
  if (!weaker.takenAt || !repeatsClock(stronger.takenAt, weaker.takenAt)) return stronger;
  const addsOffset = !hasOffset(weaker.takenAt) && clockOf(stronger.takenAt) === weaker.takenAt;
  return { takenAt: addsOffset ? stronger.takenAt : weaker.takenAt, subsecond: weaker.subsecond ?? stronger.subsecond };
}

/** Each keyword once, without the levels above it: the flat list that other programs show. */
export const keywordList = ({ keywords = [] }: Metadata): string[] =>
  withoutRepeats(
    keywords.flatMap((path) => path.slice(-1)),
    comparableText,
  );
