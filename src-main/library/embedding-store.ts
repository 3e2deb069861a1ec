import type { Connection } from '@lancedb/lancedb';
import pLimit from 'p-limit';
import { EMBEDDING_SIZE } from '../encoders/encoder.ts';
import { chunks, indices, type Matrix, rowOf, sliceRows, stackRows, zeros } from '../system/matrix.ts';
import { type Scored, TopK } from '../system/top-k.ts';
import { type Rows, VectorTable } from './vector-table.ts';

/** Every float16's value, by its bits. Looking one up is several times faster than reading a Float16Array. */
const FLOAT16 = new Float32Array(new Float16Array(Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits).buffer));

/** LanceDB holds several copies of what it is reading. */
const READ_AT_ONCE = 2_048;

/** How a search scores items, from their cosines to some unit vectors. */
export interface Scoring {
  vectors: Float32Array[];
  /** `cosines` is [vectors, ids]. */
  scoresOf: (ids: number[], cosines: number[][]) => number[];
}

interface Among {
  candidates?: number[];
  /** By id. */
  allowed?: Uint8Array;
}

/** The embeddings of one kind of item, on disk as float16. */
export class EmbeddingStore {
  readonly table: VectorTable<'float16'>;
  readonly #inTurn = pLimit(1);

  private constructor(table: VectorTable<'float16'>) {
    this.table = table;
  }

  static async open(store: Connection, name: string): Promise<EmbeddingStore> {
    return new EmbeddingStore(await VectorTable.open(store, name, 'float16', EMBEDDING_SIZE));
  }

  /** An item that is there already is left as it is: a caption may be typed while indexing embeds it too. */
  add(items: { id: number; embedding: Float32Array }[]): Promise<void> {
    return this.#inTurn(() => {
      const added = items.filter(({ id }) => !this.table.has(id));
      const { data } = stackRows(added.map(({ embedding }) => embedding));
      const ids = Int32Array.from(added, ({ id }) => id);
      return this.table.append({ ids, values: new Uint16Array(new Float16Array(data).buffer) });
    });
  }

  /** The embeddings of those of these ids that exist, with the id of each row. */
  async read(wanted: Iterable<number>): Promise<{ ids: Int32Array; embeddings: Matrix }> {
    const present = this.table.inStoredOrder(wanted);
    const [ids, embeddings] = [[] as number[], zeros(present.length, EMBEDDING_SIZE)];
    let at = 0;
    for (const group of chunks(present, READ_AT_ONCE)) {
      for (const batch of await this.table.read(group)) {
        ids.push(...batch.ids);
        for (let i = 0; i < batch.values.length; i++) embeddings.data[at++] = FLOAT16[batch.values[i]!]!;
      }
    }
    return { ids: Int32Array.from(ids), embeddings: sliceRows(embeddings, 0, ids.length) };
  }

  async byId(wanted: Iterable<number>): Promise<Map<number, Float32Array>> {
    const { ids, embeddings } = await this.read(new Set(wanted));
    return new Map(Array.from(ids, (id, row) => [id, rowOf(embeddings, row)]));
  }

  /** The items that score highest: among `candidates`, or else among all that are `allowed`. */
  async best({ vectors, scoresOf }: Scoring, count: number, { candidates, allowed }: Among = {}): Promise<Scored[]> {
    const top = new TopK(count);
    const offer = ({ ids, values }: Rows<Uint16Array>) => {
      const rows = indices(ids.length).filter((row) => !allowed || allowed[ids[row]!]);
      const wanted = rows.map((row) => ids[row]!);
      const cosines = vectors.map((vector) => rows.map((row) => dotWithRow(vector, values, row)));
      scoresOf(wanted, cosines).forEach((score, index) => top.offer(wanted[index]!, score));
    };
    if (!candidates) await this.table.scan(offer);
    for (const group of chunks(candidates ?? [], READ_AT_ONCE)) (await this.table.read(group)).forEach(offer);
    return top.best();
  }
}

function dotWithRow(query: Float32Array, values: Uint16Array, row: number): number {
  const start = row * query.length;
  let sum = 0;
  for (let i = 0; i < query.length; i++) sum += query[i]! * FLOAT16[values[start + i]!]!;
  return sum;
}
