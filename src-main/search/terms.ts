import { folded, tokensOf } from '../library/words/tokens.ts';
import type { English } from './english.ts';

const STOP_WORDS = new Set(
  'a an the of in on at to and or with is are for by from near my our photo photos picture pictures pics image images'.split(
    ' ',
  ),
);
const MOST_TERMS = 24;

export interface Term {
  typed: string;
  /** A name, a number, or a word of another language: nothing that a picture could show to the model. */
  isOpaque: boolean;
}

export const isStopWord = (word: string): boolean => STOP_WORDS.has(folded(word));

/** The words of a search that are worth looking for. `DSC_4471` and `t-shirt` are one each. */
export function termsOf(words: string, isEnglish: English): Term[] {
  const chunks = words
    .split(/[\s,;/“”"]+/)
    .flatMap((chunk) => (/^[\p{sc=Latin}\P{L}]*$/u.test(chunk) ? chunk : segmented(chunk)));
  const typed = new Map(chunks.map((chunk) => [folded(chunk), chunk.replace(/^\p{P}+|\p{P}+$/gu, '')]));
  const isKnown = (token: string) => isEnglish(token) || /^(\d{1,2}|[a-z])$/.test(token);
  return [...typed]
    .filter(([key]) => key !== '' && !STOP_WORDS.has(key))
    .slice(0, MOST_TERMS)
    .map(([, chunk]) => ({ typed: chunk, isOpaque: !tokensOf(chunk).every(isKnown) }));
}

const segmented = (text: string) =>
  Array.from(new Intl.Segmenter('und', { granularity: 'word' }).segment(text), ({ segment }) => segment);
