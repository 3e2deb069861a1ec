import type { Encoder } from '../encoders/encoder.ts';
import { loadVocabulary, type Vocabulary } from '../encoders/vocabulary.ts';
import type { Query } from '../library/code-index.ts';
import type { Hashers } from '../library/hashers.ts';
import type { Library } from '../library/library.ts';
import { captionOfText, photosOfPicture } from '../library/photo-queries.ts';
import { dot, rowOf } from '../system/matrix.ts';
import { topOf } from '../system/top-k.ts';
import type { RankOptions } from './options.ts';
import { rank } from './ranking.ts';

export type Question = { text: string } | { picture: Uint8Array };

/** Photos from words or from a picture, and words from a picture. A score is a cosine, unless ranked by `hash`. */
export class Searcher {
  readonly #stores: { library: Library; hashers: Hashers };
  readonly #encoder: Encoder;
  #vocabulary?: Promise<Vocabulary>;

  constructor(library: Library, hashers: Hashers, encoder: Encoder) {
    this.#stores = { library, hashers };
    this.#encoder = encoder;
  }

  async findPhotos(question: Question, options: RankOptions) {
    const { catalogue, embeddings } = this.#stores.library;
    // An empty library may have no model yet.
    if (embeddings.image.table.ids.length === 0) return { results: [], reranked: 0 };
    const { best, reranked } = await rank(this.#stores, await this.#embed(question), 'image', options);
    const results = best.flatMap(({ id, score }) =>
      photosOfPicture(catalogue, id).map((photo) => ({ ...photo, score })),
    );
    return { results: results.slice(0, options.top), reranked };
  }

  /** Captions are ranked by their words alone, whichever photo they belong to. */
  async describe(picture: Uint8Array, options: RankOptions) {
    const query = await this.#embed({ picture });
    const { best, reranked } = await rank(this.#stores, query, 'text', options);
    const captions = best.flatMap(({ id, score }) => {
      const caption = captionOfText(this.#stores.library.catalogue, id);
      return caption ? [{ ...caption, score }] : [];
    });
    return { captions, keywords: await this.#keywords(query, options.top), reranked };
  }

  async #keywords({ embedding }: Query, count: number) {
    const { terms, embeddings } = await (this.#vocabulary ??= loadVocabulary());
    const scores = terms.map((_, row) => dot(embedding, rowOf(embeddings, row)));
    return topOf(scores, count).map(({ id, score }) => ({ text: terms[id]!, score }));
  }

  async #embed(question: Question): Promise<Query> {
    if ('text' in question) return { modality: 'text', embedding: await this.#encoder.embedText(question.text) };
    return { modality: 'image', embedding: (await this.#encoder.embedPicture(question.picture)).embedding };
  }
}
