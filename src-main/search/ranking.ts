import type { Modality } from '../hashing/modality.ts';
import type { Query } from '../library/code-index.ts';
import type { Hashers } from '../library/hashers.ts';
import type { Library } from '../library/library.ts';
import type { Scored } from '../system/top-k.ts';
import { UserError } from '../system/user-error.ts';
import type { RankOptions } from './options.ts';

export interface Ranking {
  best: Scored[];
  /** How many embeddings were read and scored. */
  reranked: number;
}

/** Reading fewer embeddings than this saves nothing worth a miss, and reading more is no longer instant. */
const [SHORTEST, LONGEST] = [300, 3_000];

/** A tenth of the library within those bounds. It is longer for a long page of results, and for short, blunt codes. */
function shortlistSize(items: number, top: number, bits: number): number {
  const usual = Math.min(Math.max(Math.floor(items / 10), SHORTEST), LONGEST);
  return Math.ceil(Math.max(usual, 5 * top) * Math.max(1, 128 / bits));
}

/** The items of one modality that match a query best. Both directions of search go through here. */
export async function rank(
  { library, hashers }: { library: Library; hashers: Hashers },
  query: Query,
  among: Modality,
  { top, rank: method, bits }: RankOptions,
): Promise<Ranking> {
  const embeddings = library.embeddings[among];
  const items = embeddings.table.ids.length;
  if (items === 0) return { best: [], reranked: 0 };

  if (method === 'hash') {
    const hasher = hashers.list().find((trained) => (bits ? trained.bits === bits : trained.active));
    if (!hasher) throw new UserError('This library has no such codes yet. Train them with `hashlight train`.');
    return { best: await hashers.indexOf(hasher).closest(query, among, top), reranked: 0 };
  }

  const active = hashers.active();
  const hasher = method === 'default' && active && hashers.isTrusted(active, among) ? active : undefined;
  const size = hasher ? shortlistSize(items, top, hasher.bits) : items;
  const shortlist = hasher && size < items ? await hashers.indexOf(hasher).shortlist(query, among, size) : undefined;
  return { best: await embeddings.nearest(query.embedding, top, shortlist), reranked: shortlist?.length ?? items };
}
