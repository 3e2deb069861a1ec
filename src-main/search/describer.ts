import type { Encoder } from '../encoders/encoder.ts';
import type { Scoring } from '../library/embedding-store.ts';
import { captionOfText, type Photo } from '../library/photo-queries.ts';
import { tokensOf } from '../library/words/tokens.ts';
import { KeywordSuggester } from './keyword-suggester.ts';
import type { Example, RankOptions } from './options.ts';
import { rank, rankByCode, type Stores } from './ranking.ts';
import { captionScores } from './scores.ts';
import { embeddingOf } from './wishes.ts';

/** Captions that differ only in letter case, punctuation or articles are repeats. */
const gistOf = (text: string) =>
  tokensOf(text)
    .filter((token) => !/^(a|an|the)$/.test(token))
    .join(' ') || text;

/** Finds words for a picture. */
export class Describer {
  readonly #stores: Stores;
  readonly #keywords: KeywordSuggester;

  constructor(stores: Stores, encoder: Encoder) {
    this.#stores = stores;
    this.#keywords = new KeywordSuggester(stores, encoder);
  }

  /** Captions are ranked by their words alone, whichever photo they belong to. */
  async describe(example: Example, options: RankOptions) {
    const embedding = await embeddingOf(this.#stores.library, example);
    return {
      ...(await this.#captions(embedding, options)),
      keywords: await this.#keywords.suggest(embedding, options.top),
    };
  }

  async #captions(embedding: Float32Array, options: RankOptions) {
    const { catalogue } = this.#stores.library;
    const query = { modality: 'image' as const, embedding };
    const scoring: Scoring = {
      vectors: [embedding],
      scoresOf: (ids, [cosines]) => captionScores(catalogue, ids, cosines!),
    };
    for (let top = options.top + 10; ; top *= 4) {
      const { best, reranked } =
        options.rank === 'hash'
          ? { best: await rankByCode(this.#stores, query, 'text', { ...options, top }), reranked: 0 }
          : await rank(this.#stores, { queries: [query], scoring }, 'text', { ...options, top });
      const captions = new Map<string, { text: string; score: number; photo: Photo }>();
      for (const { id, score } of best) {
        const caption = captions.size < options.top ? captionOfText(catalogue, id) : undefined;
        if (caption && !captions.has(gistOf(caption.text))) captions.set(gistOf(caption.text), { ...caption, score });
      }
      if (captions.size === options.top || best.length < top) return { captions: [...captions.values()], reranked };
    }
  }
}
