import type { Connection } from '@lancedb/lancedb';
import { EMBEDDING_SIZE } from '../encoders/encoder.ts';
import { type Matrix, stackRows, zeros } from '../system/matrix.ts';
import { type Scored, TopK } from '../system/top-k.ts';
import { type Rows, VectorTable } from './vector-table.ts';

/** Every float16's value, by its bits. Looking one up is several times faster than reading a Float16Array. */
const FLOAT16 = new Float32Array(new Float16Array(Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits).buffer));

/** The embeddings of one kind of item, on disk as float16. */
export class EmbeddingStore {
  readonly table: VectorTable<'float16'>;

  private constructor(table: VectorTable<'float16'>) {
    this.table = table;
  }

  static async open(store: Connection, name: string): Promise<EmbeddingStore> {
    return new EmbeddingStore(await VectorTable.open(store, name, 'float16', EMBEDDING_SIZE));
  }

  add(items: { id: number; embedding: Float32Array }[]): Promise<void> {
    const { data } = stackRows(items.map(({ embedding }) => embedding));
    const ids = Int32Array.from(items, ({ id }) => id);
    return this.table.append({ ids, values: new Uint16Array(new Float16Array(data).buffer) });
  }

  /** The embeddings of those of these ids that exist, with the id of each row. */
  async read(wanted: Iterable<number>): Promise<{ ids: Int32Array; embeddings: Matrix }> {
    const batches = await this.table.read(wanted);
    const ids = Int32Array.from(batches.flatMap((batch) => [...batch.ids]));
    const embeddings = zeros(ids.length, EMBEDDING_SIZE);
    let at = 0;
    for (const { values } of batches)
      for (let i = 0; i < values.length; i++) embeddings.data[at++] = FLOAT16[values[i]!]!;
    return { ids, embeddings };
  }

  /** The items with the highest cosine to a unit vector: among `candidates`, or else among all. */
  async nearest(query: Float32Array, count: number, candidates?: number[]): Promise<Scored[]> {
    const top = new TopK(count);
    const score = ({ ids, values }: Rows<Uint16Array>) => {
      for (let row = 0; row < ids.length; row++) top.offer(ids[row]!, dotWithRow(query, values, row));
    };
    if (candidates) (await this.table.read(candidates)).forEach(score);
    else await this.table.scan(score);
    return top.best();
  }
}

function dotWithRow(query: Float32Array, values: Uint16Array, row: number): number {
  const start = row * query.length;
  let sum = 0;
  for (let i = 0; i < query.length; i++) sum += query[i]! * FLOAT16[values[start + i]!]!;
  return sum;
}
