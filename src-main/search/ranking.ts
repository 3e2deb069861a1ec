import type { Modality } from '../hashing/modality.ts';
import type { Draw, Query } from '../library/code-index.ts';
import type { Scoring } from '../library/embedding-store.ts';
import type { Hashers } from '../library/hashers.ts';
import type { Library } from '../library/library.ts';
import type { Scored } from '../system/top-k.ts';
import { UserError } from '../system/user-error.ts';
import type { RankOptions } from './options.ts';

interface Ranking {
  best: Scored[];
  /** How many embeddings were read and scored. */
  reranked: number;
}

/** Reading fewer embeddings than this saves nothing worth a miss. */
const SHORTEST = 300;
/** Up to this many that pass a filter are read one by one, and more in a scan of all. */
const MOST_PICKED = 10_000;

/** A tenth of a small library, and 1,000 of 100,000. It is longer for a long page of results, and for short, blunt codes. */
function shortlistSize(items: number, top: number, bits: number, isVague = false): number {
  const usual = Math.max(SHORTEST, Math.min(items / 10, Math.max(1_000, 3 * Math.sqrt(items))));
  return Math.ceil(Math.max(usual * (isVague ? 1.5 : 1), 5 * top) * Math.max(1, 128 / bits));
}

/** What a search is after. */
export interface Aim {
  /** Together they pick the shortlist. With none, everything is scored. */
  queries: Query[];
  /** The scoring is not much like their cosines, so the shortlist is longer. */
  isVague?: boolean;
  scoring: Scoring;
  /** By id. The rest are passed over inside the scan, so that a narrow filter loses no match. */
  allowed?: Uint8Array;
  nominees?: Nominees;
}

/** What is scored besides the shortlist. */
export interface Nominees {
  /** Whatever their codes. */
  sure: number[];
  /** Those with the best codes take the places. */
  tied?: Draw;
}

export interface Stores {
  library: Library;
  hashers: Hashers;
}

/** The items of one modality that match best. Both directions of search go through here. */
export async function rank(stores: Stores, aim: Aim, among: Modality, options: RankOptions): Promise<Ranking> {
  const { scoring, allowed } = aim;
  const embeddings = stores.library.embeddings[among];
  let candidates = options.rank === 'default' ? await shortlist(stores, aim, among, options) : undefined;
  if (candidates)
    return { best: await embeddings.best(scoring, options.top, { candidates }), reranked: candidates.length };

  const { ids: all } = embeddings.table;
  const items = allowed ? all.filter((id) => allowed[id]) : all;
  if (items.length < Math.min(all.length, MOST_PICKED)) candidates = [...items];
  return { best: await embeddings.best(scoring, options.top, { candidates, allowed }), reranked: items.length };
}

/** The ids that are worth scoring, unless the codes cannot tell, or would save nothing. */
async function shortlist({ library, hashers }: Stores, aim: Aim, among: Modality, options: RankOptions) {
  const { queries, allowed, nominees: { sure = [], tied } = {} } = aim;
  const [hasher, items] = [hashers.active(), library.embeddings[among].table.ids.length];
  if (!hasher || !hashers.isTrusted(hasher, among) || queries.length === 0) return undefined;
  const size = options.shortlist ?? shortlistSize(items, options.top, hasher.bits, aim.isVague);
  if (size >= items) return undefined;
  const draws = [{ among: allowed, places: size }, ...(tied ? [tied] : [])];
  return [...new Set([...(await hashers.indexOf(hasher).shortlist(queries, among, draws)), ...sure])];
}

/** By Hamming distance alone. */
export async function rankByCode(
  { library, hashers }: Stores,
  query: Query,
  among: Modality,
  { top, bits }: RankOptions,
) {
  if (library.embeddings[among].table.ids.length === 0) return [];
  const hasher = hashers.list().find((trained) => (bits ? trained.bits === bits : trained.active));
  if (!hasher) throw new UserError('This library has no such codes yet. Train them with `hashlight train`.');
  return hashers.indexOf(hasher).closest(query, among, top);
}
