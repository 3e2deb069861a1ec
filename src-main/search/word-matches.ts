import type { Catalogue } from '../library/catalogue.ts';
import { recall } from '../library/settings.ts';
import { folded, tokensOf } from '../library/words/tokens.ts';
import { picturesSaying } from '../library/words/word-index.ts';

const LABELS = { caption: 'Caption', keyword: 'Keyword', place: 'Place', name: 'File name', folder: 'Folder' };
type Written = keyof typeof LABELS;

/** Where a search's words are looked for. */
export const WRITTEN = Object.keys(LABELS) as Written[];

const STOP_WORDS = new Set(
  'a an the of in on at to and or with is are for by from my our photo photos picture pictures image images'.split(' '),
);
const MOST_TERMS = 24;

/** What all of a search's words add to a score. Words that the model cannot know, such as names, add far more. */
const [WORD_BONUS, NAME_BONUS] = [1.5, 5];

export interface Term {
  typed: string;
  /** A name, a number, or a word of another language: nothing that a picture could show to the model. */
  isOpaque: boolean;
}

/** The words of a search that are worth looking for. `DSC_4471` and `t-shirt` are one each. */
export function termsOf(words: string, english: Set<string>): Term[] {
  const chunks = words
    .split(/[\s,;/“”"]+/)
    .flatMap((chunk) => (/^[\p{sc=Latin}\P{L}]*$/u.test(chunk) ? chunk : segmented(chunk)));
  const typed = new Map(chunks.map((chunk) => [folded(chunk), chunk.replace(/^\p{P}+|\p{P}+$/gu, '')]));
  const isKnown = (token: string) => english.has(token) || /^(\d{1,2}|[a-z])$/.test(token);
  return [...typed]
    .filter(([key]) => key !== '' && !STOP_WORDS.has(key))
    .slice(0, MOST_TERMS)
    .map(([, chunk]) => ({ typed: chunk, isOpaque: !tokensOf(chunk).every(isKnown) }));
}

const segmented = (text: string) =>
  Array.from(new Intl.Segmenter('und', { granularity: 'word' }).segment(text), ({ segment }) => segment);

/** Which pictures have a search's words written on them, and what that does to their scores. */
export class WordMatches {
  readonly #terms: (Term & { weight: number; fields: Map<number, Written[]> })[];
  readonly #captionTrust: number;
  /** Nothing looks like `DSC_4471`. */
  readonly isSerial: boolean;
  /** The pictures with any of the words. */
  readonly pictureIds: Set<number>;

  constructor(catalogue: Catalogue, terms: Term[], pictures: number) {
    this.#captionTrust = recall(catalogue, 'lessons').trust;
    this.isSerial = terms.length > 0 && terms.every(({ typed }) => /\d{3}/.test(typed));
    this.#terms = terms.map((term) => {
      const fields = new Map<number, Written[]>();
      for (const field of WRITTEN) {
        // File names are full of stray letters and digits.
        if (field === 'name' && terms.length > 1 && term.typed.length < 3 && !terms.some(({ isOpaque }) => isOpaque))
          continue;
        for (const id of picturesSaying(catalogue, term.typed, field))
          fields.set(id, [...(fields.get(id) ?? []), field]);
      }
      // BM25's weight: the rarer a word, the more it says.
      return {
        ...term,
        fields,
        weight: Math.log(1 + Math.max(0.5, pictures - fields.size + 0.5) / (fields.size + 0.5)),
      };
    });
    this.pictureIds = new Set(this.#terms.flatMap(({ fields }) => [...fields.keys()]));
  }

  /** A picture with every one of the words is above the cutoff, whatever it shows. */
  raise(pictureId: number, score: number): number {
    if (this.isSerial) score = Math.min(score, 0);
    if (!this.pictureIds.has(pictureId)) return score;
    const names = this.#terms.filter(({ isOpaque }) => isOpaque);
    const [wordShare, nameShare] = [this.#share(pictureId, this.#terms), this.#share(pictureId, names)];
    const hasAll = this.#terms.every(({ fields }) => fields.has(pictureId));
    if (hasAll && names.length > 0) return Math.max(score, 0) + NAME_BONUS;
    const raised = score + WORD_BONUS * (wordShare + nameShare);
    // Softly, so that those which are lifted over the cutoff keep their order.
    return hasAll && wordShare >= 0.5 ? Math.log1p(Math.exp(4 * raised)) / 4 : raised;
  }

  /** As `Keyword “Anna”`. */
  reasons(pictureId: number): string[] {
    return WRITTEN.flatMap((field) => {
      const found = this.#terms.filter(({ fields }) => fields.get(pictureId)?.includes(field));
      return found.length > 0 ? `${LABELS[field]} “${found.map(({ typed }) => typed).join(', ')}”` : [];
    });
  }

  #share(pictureId: number, terms: (Term & { weight: number; fields: Map<number, Written[]> })[]): number {
    let [matched, all] = [0, Number.MIN_VALUE];
    for (const { weight, fields, isOpaque } of terms) {
      const found = fields.get(pictureId);
      if (found) matched += weight * (isOpaque || found.some((field) => field !== 'caption') ? 1 : this.#captionTrust);
      all += weight;
    }
    return matched / all;
  }
}
