import { firstCaption } from './boilerplate.ts';
import { type CaptureTime, clockOf, hasOffset } from './capture-time.ts';
import { uniteKeywords } from './keywords.ts';
import { firstOfEach, type Metadata } from './metadata.ts';
import type { Statement } from './statement.ts';
import { cutToBytes } from './written-text.ts';

/** The length of IPTC's keyword field. */
const IPTC_KEYWORD_BYTES = 64;
/** How far a camera's clock and its last fix may be apart, and still bear out an offset. */
const GPS_SLACK_MS = 5 * 60_000;

export type Statements = Partial<Record<'exif' | 'iptc' | 'xmp' | 'text', Statement[]>>;

/** Weighs the blocks of one file: XMP comes first for what people write, and EXIF for what cameras record. */
export function reconcile({ exif = [], iptc = [], xmp = [], text = [] }: Statements, fileName?: string): Metadata {
  const byPeople = [...xmp, ...iptc, ...exif, ...text];
  const byCamera = [...exif, ...xmp, ...iptc];
  const device = byCamera.map((statement) => statement.device).join(' ');
  const titles = byPeople.flatMap((statement) => statement.titles);
  const descriptions = byPeople.flatMap((statement) => statement.descriptions);
  const keywordsOf = (statements: Statement[]) => statements.flatMap(({ keywords }) => keywords);
  const written = {
    title: firstCaption(titles, { fileName }),
    description: firstCaption(descriptions, { fileName, device }),
    keywords: uniteKeywords(withLegacy(keywordsOf(xmp), keywordsOf(iptc))) ?? uniteKeywords(keywordsOf(exif)),
    rating: firstOfEach(...byPeople.map(({ fields }) => fields)).rating,
    fallbackDate: byCamera.find(({ created }) => created)?.created?.takenAt,
  };
  return firstOfEach(written, timeOfCapture(byCamera) ?? {}, ...byCamera.map(({ fields }) => fields));
}

/** IPTC's keywords are added to XMP's, but for copies that were cut short or lost their accents on the way. */
function withLegacy(keywords: string[][], legacy: string[][]): string[][] {
  const outline = (keyword: string) => keyword.replace(/[^ ->@-~]+/g, '?').trim();
  const copies = new Set(keywords.flat().flatMap((word) => [word, cutToBytes(word, IPTC_KEYWORD_BYTES)].map(outline)));
  return [...keywords, ...legacy.filter(([keyword = '']) => !copies.has(outline(keyword)))];
}

/** Editors stamp their own zone on their copies of the date, so a copy's offset counts only if GPS time agrees. */
function timeOfCapture(statements: Statement[]): CaptureTime | undefined {
  const [best, ...copies] = statements.flatMap(({ taken }) => taken ?? []);
  if (!best || hasOffset(best.takenAt)) return best;
  const gpsTime = statements.find((statement) => statement.gpsTime)?.gpsTime ?? NaN;
  const borneOut = copies.find(
    ({ takenAt }) =>
      hasOffset(takenAt) && clockOf(takenAt) === best.takenAt && Math.abs(Date.parse(takenAt) - gpsTime) < GPS_SLACK_MS,
  );
  return { ...best, takenAt: (borneOut ?? best).takenAt };
}
