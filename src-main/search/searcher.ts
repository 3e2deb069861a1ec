import type { Encoder } from '../encoders/encoder.ts';
import type { Hashers } from '../library/hashers.ts';
import type { Library } from '../library/library.ts';
import { captionOfText, copiesOf, type Photo, photosById } from '../library/photo-queries.ts';
import { idsIn, type Mask, newestFirst, selectPhotos } from '../library/selection.ts';
import type { Scored } from '../system/top-k.ts';
import { conditionsOf, contextOf, isInForce, narrow } from './conditions.ts';
import { stacksOf } from './groups/stacks.ts';
import type { Example, RankOptions, SearchRequest } from './options.ts';
import { readQuery } from './query/read-query.ts';
import type { Reading } from './query/reading.ts';
import { rank, type Stores } from './ranking.ts';

export interface Result extends Photo {
  score: number;
  /** Why it matched, for a person: `Looks like it`, `Keyword “Anna”`. */
  why: string[];
  /** It is below the relevance cutoff. */
  weak: boolean;
  /** Its copies, and the other frames of its burst. */
  stack: Photo[];
}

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

/** Photos from words or from a picture, and words from a picture. */
export class Searcher {
  readonly #stores: Stores;
  readonly #encoder: Encoder;

  constructor(library: Library, hashers: Hashers, encoder: Encoder) {
    this.#stores = { library, hashers };
    this.#encoder = encoder;
  }

  async findPhotos(request: SearchRequest): Promise<Found> {
    const { library } = this.#stores;
    const reading = readQuery(request.text, contextOf(library, request.literal));
    const conditions = conditionsOf(
      library,
      reading.parts.filter((part) => isInForce(library, part)),
    );
    const narrowed = conditions.length ? narrow(library, conditions) : undefined;
    const base = { reading, hasWeaker: false, message: null, reranked: 0 };
    if (!reading.words && !request.like.length) {
      const ids = newestFirst(library, idsIn(selectPhotos(library, conditions))).slice(0, request.top);
      return {
        ...base,
        results: photosById(library.catalogue, ids).map((photo) => ({
          ...photo,
          score: 0,
          why: [],
          weak: false,
          stack: [],
        })),
      };
    }
    if (!library.embeddings.image.table.ids.length) return { ...base, results: [] };
    const embedding = request.like.length
      ? await this.#example(request.like[0]!)
      : await this.#encoder.embedText(reading.words);
    const { best, reranked } = await rank(
      this.#stores,
      {
        queries: [{ modality: request.like.length ? 'image' : 'text', embedding }],
        scoring: { vectors: [embedding], scoresOf: (_, [c]) => c! },
        allowed: narrowed?.pictures,
      },
      'image',
      request,
    );
    await stacksOf(library, []);
    return { ...base, reranked, results: best.flatMap((item) => this.#result(item, narrowed?.photos)) };
  }

  #result({ id, score }: Scored, _mask?: Mask) {
    const { catalogue } = this.#stores.library;
    const [photo, ...stack] = photosById(
      catalogue,
      copiesOf(catalogue, id)
        .filter((c) => !c.twinId)
        .map((c) => c.id),
    );
    return photo ? [{ ...photo, stack, score, why: ['Looks like it'], weak: false }] : [];
  }

  async #example(example: Example) {
    if (typeof example !== 'number') return Float32Array.from(example);
    const { catalogue, embeddings } = this.#stores.library;
    return (await embeddings.image.read([photosById(catalogue, [example])[0]!.pictureId])).embeddings.data;
  }

  async describe(example: Example, options: RankOptions) {
    const embedding = await this.#example(example);
    const { best, reranked } = await rank(
      this.#stores,
      { queries: [{ modality: 'image', embedding }], scoring: { vectors: [embedding], scoresOf: (_, [c]) => c! } },
      'text',
      options,
    );
    const captions = best.flatMap(({ id, score }) => {
      const caption = captionOfText(this.#stores.library.catalogue, id);
      return caption ? [{ ...caption, score }] : [];
    });
    return { captions, keywords: [] as { text: string; score: number; own: boolean }[], reranked };
  }
}
