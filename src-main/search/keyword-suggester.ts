import type { Levels } from '../encoders/closeness.ts';
import type { Encoder } from '../encoders/encoder.ts';
import { loadVocabulary, readCalibration } from '../encoders/vocabulary.ts';
import type { Heads } from '../hashing/hash-functions.ts';
import { headsFromJson } from '../hashing/stored-heads.ts';
import { recall } from '../library/settings.ts';
import { folded } from '../library/words/tokens.ts';
import { dot, indices, rowOf, stackRows, unitLength } from '../system/matrix.ts';
import { topOf } from '../system/top-k.ts';
import { rank, type Stores } from './ranking.ts';
import { keywordScore, likenessScore } from './scores.ts';

export interface Suggestion {
  text: string;
  /** Above 0, it is likely to fit. */
  score: number;
  /** The user has this keyword on other photos. */
  own: boolean;
}

/** The text head's inputs are these keywords, in order. */
export interface KeywordModel {
  keywords: string[];
  heads: Heads;
}

/** Terms this close, once what all terms share is taken out, say the same. */
const SYNONYM = 0.7;
const [NEIGHBOURS, MOST_OWN, MOST_COMPARED] = [20, 16, 100];

async function loadTerms() {
  const [{ terms, embeddings }, { centre, rarities }] = await Promise.all([loadVocabulary(), readCalibration()]);
  const centred = (row: number) => unitLength(rowOf(embeddings, row).map((value, at) => value - centre[at]!));
  return { terms, embeddings, rarities, centred };
}

/** Suggests keywords for a picture, from the vocabulary and from the user's own. */
export class KeywordSuggester {
  readonly #stores: Stores;
  readonly #encoder: Encoder;
  readonly #embedded = new Map<string, Awaited<ReturnType<Encoder['embedSearch']>>>();
  #terms?: ReturnType<typeof loadTerms>;

  constructor(stores: Stores, encoder: Encoder) {
    this.#stores = stores;
    this.#encoder = encoder;
  }

  async suggest(picture: Float32Array, count: number): Promise<Suggestion[]> {
    const [levels] = await this.#encoder.levelsOf(stackRows([picture]));
    const stored = recall(this.#stores.library.catalogue, 'keywordModel');
    const own = await this.own(picture, stored ? { ...stored, heads: headsFromJson(stored.heads) } : undefined);
    const taken = new Set(own.map(({ text }) => folded(text)));
    const general = (await this.#general(picture, levels!, count + own.length)).filter(
      ({ text }) => !taken.has(folded(text)),
    );
    // The user's own are what they would most like to accept, so up to half of the places are theirs.
    const first = own.slice(0, Math.ceil(count / 2));
    const rest = [...own.slice(first.length), ...general].sort((a, b) => b.score - a.score);
    return [...first, ...rest].slice(0, count).sort((a, b) => b.score - a.score);
  }

  async #general(picture: Float32Array, levels: Levels, count: number): Promise<Suggestion[]> {
    const { terms, embeddings, rarities, centred } = await (this.#terms ??= loadTerms());
    const scores = indices(terms.length).map((row) =>
      keywordScore(dot(picture, rowOf(embeddings, row)), levels, rarities[row]!),
    );
    const chosen: Float32Array[] = [];
    const isNew = (vector: Float32Array) =>
      chosen.length >= MOST_COMPARED ||
      (chosen.every((other) => dot(vector, other) < SYNONYM) && chosen.push(vector) > 0);
    return topOf(scores, 5 * count)
      .values()
      .filter(({ id }) => isNew(centred(id)))
      .take(count)
      .map(({ id, score }) => ({ text: terms[id]!, score, own: false }))
      .toArray();
  }

  /**
   * Those of the user's keywords that fit. Similar photos speak for any that the `model` has not learnt. The `hidden`
   * pictures' keywords are not looked at.
   */
  async own(picture: Float32Array, model?: KeywordModel, hidden: number[] = []): Promise<Suggestion[]> {
    const neighbours = await this.#keywordedNeighbours(picture, hidden);
    if (neighbours.length === 0) return [];
    // Training saw only photos with keywords, and would find one for any picture, however unlike them.
    const learnt = model && neighbours[0]!.score > 0 ? await this.#learnt(picture, model) : [];
    const known = new Set(learnt.map(({ text }) => folded(text)));
    const others = (await this.#fromNeighbours(picture, neighbours)).filter(({ text }) => !known.has(folded(text)));
    return [...learnt, ...others]
      .filter(({ text, score }) => score > 0 && folded(text))
      .sort((a, b) => b.score - a.score);
  }

  /** Every learnt keyword that the library still has, scored by its log odds. */
  async #learnt(picture: Float32Array, { keywords, heads }: KeywordModel): Promise<Suggestion[]> {
    await (await import('../hashing/tensorflow.ts')).useWasmBackend();
    const { keywordOdds } = await import('../hashing/adversarial/keyword-codes.ts');
    const odds = keywordOdds(heads, stackRows([picture])).data;
    return keywords
      .map((text, keyword) => ({ text, score: odds[keyword]!, own: true }))
      .filter(({ text }) => this.#stores.library.catalogue.value`SELECT 1 FROM keywords WHERE text = ${text} LIMIT 1`);
  }

  /** A keyword of similar photos fits if the picture shows it, or, as for a name, if most of those photos have it. */
  async #fromNeighbours(picture: Float32Array, neighbours: { score: number; keywords: string[] }[]) {
    const [levels] = await this.#encoder.levelsOf(stackRows([picture]));
    const weightOf = ({ score }: { score: number }) => Math.exp(score);
    const total = neighbours.reduce((sum, neighbour) => sum + weightOf(neighbour), 0);
    const votes = Map.groupBy(
      neighbours.flatMap(({ keywords, score }) => keywords.map((text) => ({ text, score }))),
      ({ text }) => folded(text),
    );
    const candidates = [...votes.values()]
      .map((voters) => ({ ...voters[0]!, share: voters.reduce((sum, voter) => sum + weightOf(voter), 0) / total }))
      .sort((a, b) => b.share - a.share)
      .slice(0, MOST_OWN);
    const suggestions = candidates.map(async ({ text, score, share }) => {
      if (!this.#embedded.has(text)) this.#embedded.set(text, await this.#encoder.embedSearch(text, text));
      const { embedding, rarity } = this.#embedded.get(text)!;
      const byLikeness = Math.min(score - 1, 4 * (share - 0.5));
      return { text, score: Math.max(keywordScore(dot(picture, embedding), levels!, rarity), byLikeness), own: true };
    });
    return Promise.all(suggestions);
  }

  async #keywordedNeighbours(embedding: Float32Array, hidden: number[]) {
    const { catalogue } = this.#stores.library;
    const ids = catalogue.json<number[]>`
      SELECT json_group_array(picture) FROM traits WHERE photo_id IN (SELECT photo_id FROM keywords)`;
    if (ids.length === 0) return [];
    const allowed = new Uint8Array(ids.reduce((a, b) => Math.max(a, b)) + 1);
    for (const id of ids) allowed[id] = 1;
    for (const id of hidden) allowed[id] = 0;
    const scoring = {
      vectors: [embedding],
      scoresOf: (_: number[], [cosines]: number[][]) => cosines!.map(likenessScore),
    };
    const aim = { queries: [{ modality: 'image' as const, embedding }], scoring, allowed };
    const { best } = await rank(this.#stores, aim, 'image', { top: NEIGHBOURS, rank: 'default' });
    return best.map(({ id, score }) => ({
      score,
      keywords: catalogue.column<string>`
        SELECT DISTINCT text FROM photos JOIN keywords ON photo_id = photos.id WHERE picture_id = ${id}`,
    }));
  }
}
