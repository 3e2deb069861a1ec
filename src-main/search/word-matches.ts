import type { Catalogue } from '../library/catalogue.ts';
import { recall } from '../library/settings.ts';
import { spellingsOf } from '../library/words/spellings.ts';
import { photosAndPicturesSaying } from '../library/words/word-index.ts';
import type { Term } from './terms.ts';

const LABELS = { caption: 'Caption', keyword: 'Keyword', place: 'Place', name: 'File name', folder: 'Folder' };
type Written = keyof typeof LABELS;

/** Where a search's words are looked for. */
export const WRITTEN = Object.keys(LABELS) as Written[];

const bitOf = (field: Written) => 1 << WRITTEN.indexOf(field);

/** What all of a search's words add to a score. Words that the model cannot know, such as names, add far more. */
const [WORD_BONUS, NAME_BONUS] = [1.5, 5];

interface FoundTerm extends Term {
  weight: number;
  /** By picture: a bit for each field that has it. */
  fields: Map<number, number>;
  photoIds: number[][];
  /** Of a person or a place, or else opaque. */
  isName: boolean;
}

/** Above the cutoff, yet in the same order. */
const lifted = (score: number) => (score > 5 ? score : Math.log1p(Math.exp(4 * score)) / 4);

/** Which pictures have a search's words written on them, and what that does to their scores. */
export class WordMatches {
  readonly #terms: FoundTerm[];
  readonly #names: FoundTerm[];
  readonly #captionTrust: number;
  #termsOfPhoto?: Map<number, number>;
  /** Nothing looks like `DSC_4471`. */
  readonly isSerial: boolean;
  /** The pictures with any of the words. */
  readonly pictureIds = new Set<number>();

  /** Words that were `quoted` are meant as written, so they count even in captions that do not fit their pictures. */
  constructor(catalogue: Catalogue, terms: Term[], { pictures, quoted }: { pictures: number; quoted: boolean }) {
    this.#captionTrust = quoted ? 1 : recall(catalogue, 'lessons').trust;
    this.isSerial = terms.length > 0 && terms.every(({ typed }) => /\d{3}/.test(typed));
    // Among captions that are not believed, one odd word in a sentence is more likely a slip than a name.
    const countsAsName =
      this.#captionTrust >= 0.5 || 3 * terms.filter(({ isOpaque }) => isOpaque).length >= terms.length;
    this.#terms = terms.map(({ typed, isOpaque }) => {
      const term = { typed, isOpaque: isOpaque && countsAsName };
      const found = WRITTEN.map((field) => ({
        field,
        ...photosAndPicturesSaying(catalogue, spellingsOf(term.typed), field),
      }));
      const fields = new Map<number, number>();
      for (const { field, pictureIds } of found) {
        const bit = bitOf(field);
        for (const id of pictureIds) fields.set(id, (fields.get(id) ?? 0) | bit);
      }
      for (const id of fields.keys()) this.pictureIds.add(id);
      const isLabel = found.some(
        ({ field, photoIds }) => (field === 'keyword' || field === 'place') && photoIds.length > 0,
      );
      return {
        ...term,
        fields,
        photoIds: found.map(({ photoIds }) => photoIds),
        isName: term.isOpaque || (isLabel && /^\p{Lu}/u.test(term.typed)),
        // BM25's weight: the rarer a word, the more it says.
        weight: Math.log(1 + Math.max(0.5, pictures - fields.size + 0.5) / (fields.size + 0.5)),
      };
    });
    this.#names = this.#terms.filter(({ isName }) => isName);
  }

  /** A picture with every one of the words is above the cutoff, whatever it shows. */
  raise(pictureId: number, score: number): number {
    if (this.isSerial) score = Math.min(score, 0);
    if (!this.pictureIds.has(pictureId)) return score;
    const hasAll = this.#hasAll(pictureId, this.#terms);
    if (hasAll && this.#terms.some(({ isOpaque }) => isOpaque)) return lifted(score) + NAME_BONUS;
    const wordShare = this.#share(pictureId, this.#terms, hasAll);
    const raised = score + WORD_BONUS * (wordShare + this.#share(pictureId, this.#names, hasAll));
    return hasAll && wordShare >= 0.5 ? lifted(raised) : raised;
  }

  /** What to offer where nothing is above the cutoff: the pictures with the search's names, or else with all its words. */
  secondBest(): { words: string[]; has: (pictureId: number) => boolean } {
    const names = this.#names.filter(({ fields }) => fields.size > 0);
    const terms = names.length > 0 && !this.isSerial ? names : this.#terms;
    return { words: terms.map(({ typed }) => typed), has: (id) => terms.length > 0 && this.#hasAll(id, terms) };
  }

  /** How often the words are written on this one copy of a picture. */
  countOn(photoId: number): number {
    if (!this.#termsOfPhoto) {
      const counts = (this.#termsOfPhoto = new Map<number, number>());
      for (const { photoIds } of this.#terms)
        for (const id of new Set(photoIds.flat())) counts.set(id, (counts.get(id) ?? 0) + 1);
    }
    return this.#termsOfPhoto.get(photoId) ?? 0;
  }

  /** As `Keyword “Anna”`. */
  reasons(pictureId: number): string[] {
    const hasAll = this.#hasAll(pictureId, this.#terms);
    return WRITTEN.flatMap((field) => {
      const found = this.#terms.filter((term) => fieldsOf(term, pictureId, hasAll) & bitOf(field));
      return found.length > 0 ? `${LABELS[field]} “${found.map(({ typed }) => typed).join(', ')}”` : [];
    });
  }

  #hasAll(pictureId: number, terms: FoundTerm[]): boolean {
    return terms.every(({ fields }) => fields.has(pictureId));
  }

  #share(pictureId: number, terms: FoundTerm[], hasAll: boolean): number {
    let [matched, all] = [0, Number.MIN_VALUE];
    for (const term of terms) {
      const fields = fieldsOf(term, pictureId, hasAll);
      if (fields) matched += term.weight * (term.isName || fields !== bitOf('caption') ? 1 : this.#captionTrust);
      all += term.weight;
    }
    return matched / all;
  }
}

/** File names are full of stray letters and digits, which count only along with all the other words. */
const fieldsOf = ({ fields, typed }: FoundTerm, pictureId: number, hasAll: boolean) =>
  (fields.get(pictureId) ?? 0) & (hasAll || typed.length > 2 ? ~0 : ~bitOf('name'));
