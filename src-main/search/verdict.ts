import type { Reading } from './query/reading.ts';
import type { Term } from './word-matches.ts';

/** What to say when nothing is above the cutoff. The model reads English, so of other words it cannot say "nothing". */
export function verdictOn({ words, parts }: Reading, terms: Term[], anyPhoto: boolean, hasExamples: boolean) {
  const say = (message: string, showGuesses = false) => ({ message, showGuesses });
  if (!anyPhoto || (!words && !hasExamples)) return say('No photo fits those filters.');
  const nothing = parts.length > 0 ? 'Nothing that fits those filters' : 'Nothing here';
  if (hasExamples) return say(`${nothing} looks much like that.`);

  const quoted = /^["“].*["”]$/.test(words) ? words : `“${words}”`;
  const unknown = terms.filter(({ isOpaque, typed }) => isOpaque && !/\d/.test(typed));
  if (unknown.length === 0)
    return say(`${nothing} ${terms.some(({ isOpaque }) => isOpaque) ? 'is named or ' : ''}looks like ${quoted}.`);
  const unread = `No caption, keyword or name has ${quoted}, and Hashlight sees what photos show only from English words`;
  // One capitalised word beside an English one is more likely a name, as in `Eiffel Tower`.
  const share = (unknown.length - (unknown.every(({ typed }) => /^\p{Lu}/u.test(typed)) ? 0.1 : 0)) / terms.length;
  return share >= 0.5
    ? say(`${unread}. These are its best guesses.`, true)
    : say(`${unread}, so there may be more than it can tell.`);
}
