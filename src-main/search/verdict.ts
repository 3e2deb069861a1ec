import type { Scored } from '../system/top-k.ts';
import type { Reading } from './query/reading.ts';
import type { Term } from './terms.ts';
import type { WordMatches } from './word-matches.ts';

interface Search {
  reading: Reading;
  terms: Term[];
  written: WordMatches;
  hasExamples: boolean;
}

/**
 * What to say when none of the `best` is above the cutoff, and which of them to show all the same. The model reads
 * English, so of other words it cannot say "nothing".
 */
export function verdictOn({ reading: { words, parts }, terms, written, hasExamples }: Search, best: Scored[]) {
  const say = (message: string, guesses: Scored[] = []) => ({ message, guesses });
  if (best.length === 0 || (!words && !hasExamples)) return say('No photo fits those filters.');
  const nothing = parts.length > 0 ? 'Nothing that fits those filters' : 'Nothing here';
  if (hasExamples) return say(`${nothing} looks much like that.`);

  const quoted = /^["“].*["”]$/.test(words) ? words : `“${words}”`;
  const partly = written.secondBest();
  const named = best.filter(({ id }) => partly.has(id));
  if (named.length > 0)
    return say(`${nothing} looks like ${quoted}, but these have “${partly.words.join(', ')}” written on them.`, named);
  const unknown = terms.filter(({ isOpaque, typed }) => isOpaque && !/\d/.test(typed));
  if (unknown.length === 0)
    return say(`${nothing} ${terms.some(({ isOpaque }) => isOpaque) ? 'is named or ' : ''}looks like ${quoted}.`);
  const unread = `No photo has all of ${quoted} written on it, and Hashlight sees what photos show only from English words`;
  // One capitalised word beside an English one is more likely a name, as in `Eiffel Tower`.
  const share = (unknown.length - (unknown.every(({ typed }) => /^\p{Lu}/u.test(typed)) ? 0.1 : 0)) / terms.length;
  return share >= 0.5
    ? say(`${unread}. These are its best guesses.`, best)
    : say(`${unread}, so there may be more than it can tell.`);
}
