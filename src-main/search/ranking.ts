import { chooseCodes } from '../hashing/methods.ts';
import type { Modality } from '../hashing/modality.ts';
import type { Query } from '../library/code-index.ts';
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
  /** Ids that are scored whatever their codes. */
  nominated?: number[];
}

export interface Stores {
  library: Library;
  hashers: Hashers;
}

/** The items of one modality that match best. Both directions of search go through here. */
export async function rank(
  { library, hashers }: Stores,
  aim: Aim,
  among: Modality,
  options: RankOptions,
): Promise<Ranking> {
  const [{ queries, scoring, allowed, nominated = [] }, { top, rank: method }] = [aim, options];
  const embeddings = library.embeddings[among];
  const { ids: all } = embeddings.table;
  const items = allowed ? all.filter((id) => allowed[id]) : all;
  if (items.length === 0) return { best: [], reranked: 0 };

  const active = hashers.active();
  const hasher = method === 'default' && active && hashers.isTrusted(active, among) ? active : undefined;
  const size = hasher ? shortlistSize(all.length, top, hasher.bits, aim.isVague) : Infinity;
  let candidates = items.length < Math.min(all.length, MOST_PICKED) ? [...items] : undefined;
  if (hasher && size < items.length && queries.length > 0) {
    const shortlist = await hashers.indexOf(hasher).shortlist(queries, among, size, allowed);
    candidates = [...new Set([...shortlist, ...nominated])];
  }
  return { best: await embeddings.best(scoring, top, { candidates, allowed }), reranked: (candidates ?? items).length };
}

/** By Hamming distance alone. */
export async function rankByCode(
  { library, hashers }: Stores,
  query: Query,
  among: Modality,
  { top, method, bits }: RankOptions,
) {
  if (library.embeddings[among].table.ids.length === 0) return [];
  const hasher = chooseCodes(hashers.list(), { method, bits });
  if (!hasher) throw new UserError('This library has no such codes yet. Train them with `hashlight train`.');
  return hashers.indexOf(hasher).closest(query, among, top);
}
