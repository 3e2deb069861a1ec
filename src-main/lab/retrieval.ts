import { CodeBank, signsOf } from '../hashing/code-bank.ts';
import { HashFunctions, type Heads } from '../hashing/hash-functions.ts';
import { type Modality, OTHER, perModality } from '../hashing/modality.ts';
import { nearestRows } from '../hashing/neighbours.ts';
import { chunks, indices, joinRows, type Matrix, rowOf, sliceRows, stackRows, unitLength } from '../system/matrix.ts';
import type { Scored } from '../system/top-k.ts';
import { timed } from './timed.ts';

export type Pairs = Record<Modality, Matrix>;

export interface Retrieval {
  /** By the queries' modality: for each query, positions in the database, best first. Ties go by position. */
  rankings: Record<Modality, Scored[][]>;
  /** To encode all the queries of both modalities, which is the paper's query time; and then to rank for them. */
  querySeconds: number;
  rankSeconds: number;
  /** Packed codes, if codes were used. */
  codes?: Record<'query' | 'database', Record<Modality, Uint8Array>>;
}

/** Each query code's closest among packed codes. A score is the Hamming distance. */
export function closestCodes(queries: Uint8Array, database: Uint8Array, bits: number, depth: number): Scored[][] {
  const width = bits / 8;
  const bank = new CodeBank(bits).add({ ids: Int32Array.from(indices(database.length / width)), values: database });
  return indices(queries.length / width).map((query) =>
    bank.scan(signsOf(queries.subarray(query * width, (query + 1) * width)), depth).map(({ id, score }) => ({
      id,
      score: (bits - score) / 2,
    })),
  );
}

/** Ranks each modality's database for the other's queries, by Hamming distance. Every item is encoded alone. */
export function retrieveByCodes(heads: Heads, query: Pairs, database: Pairs, depth: number): Retrieval {
  using functions = new HashFunctions(heads);
  const encode = (pairs: Pairs) => perModality((modality) => functions.encode(modality, pairs[modality]));
  const [queryCodes, querySeconds] = timed(() => encode(query));
  const codes = { query: queryCodes, database: encode(database) };
  const [rankings, rankSeconds] = timed(() =>
    perModality((modality) =>
      closestCodes(codes.query[modality], codes.database[OTHER[modality]], heads.image.bias.columns, depth),
    ),
  );
  return { rankings, querySeconds, rankSeconds, codes };
}

/** The same by the cosine of the heads' real outputs. */
export function retrieveByCosine(heads: Heads, query: Pairs, database: Pairs, depth: number): Retrieval {
  using functions = new HashFunctions(heads);
  const project = (pairs: Pairs) =>
    perModality((modality) => {
      const blocks = chunks(indices(pairs[modality].rows), 4_096).map((rows) => {
        const outputs = functions.outputs(modality, sliceRows(pairs[modality], rows[0]!, rows.length));
        return stackRows(indices(outputs.rows).map((row) => unitLength(rowOf(outputs, row))));
      });
      return joinRows(blocks);
    });
  const [queries, querySeconds] = timed(() => project(query));
  const items = project(database);
  const [rankings, rankSeconds] = timed(() =>
    perModality((modality) => nearestRows(queries[modality], items[OTHER[modality]], depth)),
  );
  return { rankings, querySeconds, rankSeconds };
}
