import { setImmediate } from 'node:timers/promises';
import type { Encoder } from '../encoders/encoder.ts';
import { photosById } from '../library/photo-queries.ts';
import { newestFirst, selectPhotos } from '../library/selection.ts';
import { UserError } from '../system/user-error.ts';
import { conditionsOf, contextOf, narrow } from './conditions.ts';
import { type English, loadEnglish } from './english.ts';
import type { SearchRequest } from './options.ts';
import { readQuery } from './query/read-query.ts';
import type { Reading } from './query/reading.ts';
import { type Aim, rank, rankByCode, type Stores } from './ranking.ts';
import { type Result, resultsOf } from './results.ts';
import { termsOf } from './terms.ts';
import { verdictOn } from './verdict.ts';
import { embeddingOf, scoringOf, wishesForPictures, wishForText } from './wishes.ts';
import { WordMatches } from './word-matches.ts';

export interface Found {
  reading: Reading;
  results: Result[];
  /** Whether asking for `all` would add weaker matches. */
  hasWeaker: boolean;
  /** What to say when no photo is above the cutoff. */
  message: string | null;
  /** How many embeddings were read and scored. */
  reranked: number;
}

const NOTHING = { results: [], hasWeaker: false, message: null, reranked: 0 };

/** The best matches by words alone are scored whatever their codes: at least this many of them. */
const NOMINATED = 300;

/** Finds photos from words, filters and examples. */
export class Searcher {
  readonly #stores: Stores;
  readonly #encoder: Encoder;
  #english?: Promise<English>;

  constructor(stores: Stores, encoder: Encoder) {
    this.#stores = stores;
    this.#encoder = encoder;
  }

  async findPhotos(request: SearchRequest): Promise<Found> {
    const { library } = this.#stores;
    const asTyped = { words: request.text.trim(), parts: [] };
    const reading = request.rank === 'hash' ? asTyped : readQuery(request.text, contextOf(library, request.literal));
    // An empty library may have no model yet.
    if (library.embeddings.image.table.ids.length === 0) return { ...NOTHING, reading };
    if (request.rank === 'hash') return { ...NOTHING, reading, results: await this.#byCode(request) };

    const hasOnlyFilters =
      !reading.words &&
      request.like.length + request.unlike.length === 0 &&
      reading.parts.every(({ kind }) => kind === 'filter');
    return {
      reading,
      ...(hasOnlyFilters ? this.#newest(reading, request.top) : await this.#ranked(request, reading)),
    };
  }

  /** As the paper does. */
  async #byCode({ text, like, unlike, ...options }: SearchRequest): Promise<Result[]> {
    const { library } = this.#stores;
    if (like.length + unlike.length + Number(text.trim() !== '') > 1)
      throw new UserError('Ranking by Hamming distance takes one text or one picture, and no more.');
    const query =
      like[0] === undefined
        ? { modality: 'text' as const, embedding: await this.#encoder.embedText(text.trim()) }
        : { modality: 'image' as const, embedding: await embeddingOf(library, like[0]) };
    const matches = (await rankByCode(this.#stores, query, 'image', options)).map((match) => ({
      ...match,
      why: [],
      weak: false,
    }));
    return (await resultsOf(library, matches, { stacks: false })).slice(0, options.top);
  }

  #newest({ parts }: Reading, top: number) {
    const { library } = this.#stores;
    const selected = selectPhotos(library, conditionsOf(library, parts));
    const photos = photosById(library.catalogue, newestFirst(library, selected, top));
    const results = photos.map((photo) => ({ ...photo, score: 0, why: ['Fits the filters'], weak: false, stack: [] }));
    return { ...NOTHING, results, message: results.length > 0 ? null : 'No photo fits those filters.' };
  }

  async #ranked(request: SearchRequest, reading: Reading) {
    const { library } = this.#stores;
    const { top, all, sort, stacks } = request;
    const { aim, terms, narrowed, written, looksRight, reasons } = await this.#aimAt(request, reading);

    // Stacks shorten the list, and the newest match may be any of them, so more are fetched until there are enough.
    for (let count = Math.ceil(1.5 * top) + 10; ; count *= 4) {
      const { best, reranked } = await rank(this.#stores, aim, 'image', { ...request, top: count });
      const strong = best.filter(({ score }) => score > 0);
      if (sort === 'date' && strong.length === count) continue;
      const verdict =
        strong.length === 0
          ? verdictOn({ reading, terms, written, hasExamples: request.like.length > 0 }, best)
          : undefined;
      const shown = all ? best : (verdict?.guesses ?? strong);
      const matches = shown.map(({ id, score }) => ({
        id,
        score,
        why: reasons(id),
        weak: score <= 0,
        isByWords: score > 0 && !looksRight.has(id),
      }));
      const results = await resultsOf(library, matches, {
        stacks,
        allowed: narrowed?.photos,
        merit: (id) => written.countOn(id),
      });
      if (results.length < top && shown.length === count) continue;
      return {
        results: (sort === 'date' ? this.#byDate(results, top) : results).slice(0, top),
        hasWeaker: shown.length < best.length && results.length < top,
        message: verdict?.message ?? null,
        reranked,
      };
    }
  }

  /** Weaker matches stay behind the rest. */
  #byDate(results: Result[], top: number): Result[] {
    const { moment } = this.#stores.library.traits.current();
    const chosen = results.filter(({ weak }, index) => !weak || index < top);
    return chosen.sort((a, b) => Number(a.weak) - Number(b.weak) || moment[b.id]! - moment[a.id]!);
  }

  async #aimAt({ like, unlike, top }: SearchRequest, { words, parts }: Reading) {
    const { library } = this.#stores;
    const texts = (list: string[]) => Promise.all(list.map((text) => wishForText(this.#encoder, text)));
    const examples = (list: typeof like) => Promise.all(list.map((example) => embeddingOf(library, example)));
    // The filters are applied, and the words looked up, while a worker embeds them.
    const lookUp = async () => {
      const terms = termsOf(words, await (this.#english ??= loadEnglish()));
      const conditions = conditionsOf(library, parts);
      const narrowed = conditions.length > 0 ? narrow(library, conditions) : undefined;
      const matches = new WordMatches(library, terms, { quoted: parts.some(({ kind }) => kind === 'phrase') });
      return { terms, narrowed, matches, nominees: matches.nominate(Math.max(NOMINATED, 3 * top), narrowed?.pictures) };
    };
    const [described, excluded, liked, disliked, { terms, narrowed, matches, nominees }] = await Promise.all([
      texts(words ? [words] : []),
      texts(parts.flatMap((part) => (part.kind === 'without' ? part.text : []))),
      examples(like),
      examples(unlike),
      setImmediate().then(lookUp),
    ]);
    const pictures = wishesForPictures(liked, disliked);
    const wanted = [...described, ...pictures.wanted];

    const looksRight = new Set<number>();
    const scoring = scoringOf(library.catalogue, wanted, [...excluded, ...pictures.unwanted], (id, score) => {
      if (score > 0 && !matches.isSerial) looksRight.add(id);
      return matches.raise(id, score);
    });
    const aim: Aim = {
      queries: wanted.map(({ query }) => query),
      isVague: wanted.length > 1 || wanted.some(({ isVague }) => isVague),
      scoring,
      allowed: narrowed?.pictures,
      nominees,
    };

    function reasons(id: number) {
      const written = matches.reasons(id);
      if (wanted.length === 0) return ['Fits the filters'];
      if (looksRight.has(id)) return [words ? 'Looks like it' : 'Looks like the example', ...written];
      return written.length > 0 ? written : ['Looks a little like it'];
    }
    return { aim, terms, narrowed, written: matches, looksRight, reasons };
  }
}
