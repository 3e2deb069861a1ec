import type { Library } from '../library/library.ts';
import { byPicture, type Mask } from '../library/selection.ts';
import { recall } from '../library/settings.ts';
import { spellingsOf } from '../library/words/spellings.ts';
import { fieldsSaying, photosSaying } from '../library/words/word-index.ts';
import { topOf } from '../system/top-k.ts';
import type { Nominees } from './ranking.ts';
import type { Term } from './terms.ts';

const LABELS = { caption: 'Caption', keyword: 'Keyword', place: 'Place', name: 'File name', folder: 'Folder' };
type Written = keyof typeof LABELS;

/** Where a search's words are looked for. */
export const WRITTEN = Object.keys(LABELS) as Written[];

const bitOf = (field: Written) => 1 << WRITTEN.indexOf(field);

/** What all of a search's words add to a score. Words that the model cannot know, such as names, add far more. */
const [WORD_BONUS, NAME_BONUS] = [1.5, 5];

/** A picture that gains less than this by its words is among the best only if its code is on the shortlist anyway. */
const WORTH_A_PLACE = 0.3;

interface FoundTerm extends Term {
  weight: number;
  /** By picture: a bit for each field that has it. */
  fields: Uint8Array;
  /** For each field, in ascending order. */
  photoIds: number[][];
  isFound: boolean;
  /** Of a person or a place, or else opaque. */
  isName: boolean;
}

const NONE = new Uint8Array();

/** Above the cutoff, yet in the same order. */
const lifted = (score: number) => (score > 5 ? score : Math.log1p(Math.exp(4 * score)) / 4);

/** Which pictures have a search's words written on them, and what that does to their scores. */
export class WordMatches {
  readonly #terms: FoundTerm[];
  readonly #names: FoundTerm[];
  readonly #captionTrust: number;
  /** Nothing looks like `DSC_4471`. */
  readonly isSerial: boolean;
  /** The pictures with any of the words. */
  readonly #pictureIds: number[] = [];
  readonly #hasAny: Mask;

  /** Words that were `quoted` are meant as written, so they count even in captions that do not fit their pictures. */
  constructor(library: Library, terms: Term[], { quoted }: { quoted: boolean }) {
    this.#captionTrust = quoted ? 1 : recall(library.catalogue, 'lessons').trust;
    this.#hasAny = byPicture(library);
    this.isSerial = terms.length > 0 && terms.every(({ typed }) => /\d{3}/.test(typed));
    // Among captions that are not believed, one odd word in a sentence is more likely a slip than a name.
    const countsAsName =
      this.#captionTrust >= 0.5 || 3 * terms.filter(({ isOpaque }) => isOpaque).length >= terms.length;
    this.#terms = terms.map(({ typed, isOpaque }) =>
      this.#find(library, { typed, isOpaque: isOpaque && countsAsName }),
    );
    this.#names = this.#terms.filter(({ isName }) => isName);
  }

  #find(library: Library, term: Term): FoundTerm {
    const [{ catalogue }, spellings] = [library, spellingsOf(term.typed)];
    const likely = fieldsSaying(catalogue, spellings);
    const photoIds = WRITTEN.map((field) =>
      likely.includes(field) ? photosSaying(catalogue, spellings, [field]) : [],
    );
    const [fields, hasAny] = [photoIds.some(({ length }) => length > 0) ? byPicture(library) : NONE, this.#hasAny];
    let found = 0;
    for (const [index, ids] of photoIds.entries()) {
      if (ids.length === 0) continue;
      const { picture } = library.traits.current();
      for (const photoId of ids) {
        const id = picture[photoId];
        if (!id) continue;
        if (!fields[id]) found++;
        if (!hasAny[id]) this.#pictureIds.push(id);
        fields[id]! |= 1 << index;
        hasAny[id] = 1;
      }
    }
    const isLabel = (['keyword', 'place'] as const).some((field) => photoIds[WRITTEN.indexOf(field)]!.length > 0);
    const pictures = library.embeddings.image.table.ids.length;
    return {
      ...term,
      fields,
      photoIds,
      isFound: found > 0,
      isName: term.isOpaque || (isLabel && /^\p{Lu}/u.test(term.typed)),
      // BM25's weight: the rarer a word, the more it says.
      weight: Math.log(1 + Math.max(0.5, pictures - found + 0.5) / (found + 0.5)),
    };
  }

  /**
   * The `count` pictures that match best by their words alone. Where more than that tie for the last place, as all the
   * photos from one town do, those are `tied` instead, and it is for what they show to choose among them.
   */
  nominate(count: number, allowed?: Mask): Nominees {
    const ids = allowed ? this.#pictureIds.filter((id) => allowed[id]) : this.#pictureIds;
    const scores = ids.map((id) => this.raise(id, 0));
    const best = topOf(scores, count).filter(({ score }) => score >= WORTH_A_PLACE);
    if (best.length < count) return { sure: best.map(({ id: at }) => ids[at]!) };
    const last = best.at(-1)!.score;
    const [sure, tied] = [[] as number[], new Uint8Array(this.#hasAny.length)];
    for (let at = 0; at < ids.length; at++) {
      if (scores[at]! > last) sure.push(ids[at]!);
      else if (scores[at] === last) tied[ids[at]!] = 1;
    }
    return { sure, tied: { among: tied, places: count - sure.length } };
  }

  /** A picture with every one of the words is above the cutoff, whatever it shows. */
  raise(pictureId: number, score: number): number {
    if (this.isSerial) score = Math.min(score, 0);
    if (!this.#hasAny[pictureId]) return score;
    const hasAll = this.#hasAll(pictureId, this.#terms);
    if (hasAll && this.#terms.some(({ isOpaque }) => isOpaque)) return lifted(score) + NAME_BONUS;
    const wordShare = this.#share(pictureId, this.#terms, hasAll);
    const raised = score + WORD_BONUS * (wordShare + this.#share(pictureId, this.#names, hasAll));
    return hasAll && wordShare >= 0.5 ? lifted(raised) : raised;
  }

  /** What to offer where nothing is above the cutoff: the pictures with the search's names, or else with all its words. */
  secondBest(): { words: string[]; has: (pictureId: number) => boolean } {
    const names = this.#names.filter(({ isFound }) => isFound);
    const terms = names.length > 0 && !this.isSerial ? names : this.#terms;
    return { words: terms.map(({ typed }) => typed), has: (id) => terms.length > 0 && this.#hasAll(id, terms) };
  }

  /** How often the words are written on this one copy of a picture. */
  countOn(photoId: number): number {
    return this.#terms.filter(({ photoIds }) => photoIds.some((ids) => hasInOrder(ids, photoId))).length;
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
    return terms.every(({ fields }) => fields[pictureId]);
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
  (fields[pictureId] ?? 0) & (hasAll || typed.length > 2 ? ~0 : ~bitOf('name'));

function hasInOrder(ascending: number[], wanted: number): boolean {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle]! < wanted) low = middle + 1;
    else high = middle;
  }
  return ascending[low] === wanted;
}
