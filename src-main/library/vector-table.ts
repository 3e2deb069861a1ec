import { type Connection, type Table as LanceTable } from '@lancedb/lancedb';
import { createRequire } from 'node:module';
import type * as Arrow from 'apache-arrow';
import pLimit from 'p-limit';
import { chunks } from '../system/matrix.ts';

// LanceDB loads Arrow's CommonJS build. Importing the other build would load it all a second time.
const arrow = createRequire(import.meta.url)('apache-arrow') as typeof Arrow;

const ELEMENTS = { float16: () => new arrow.Float16(), uint8: () => new arrow.Uint8() };

/** How each element type is held in memory. Float16 values are held as their bits. */
interface Arrays {
  float16: Uint16Array;
  uint8: Uint8Array;
}

export interface Rows<Values> {
  ids: Int32Array;
  /** [ids.length, width] */
  values: Values;
}

const DELETE_AT_ONCE = 10_000;
const A_YEAR_MS = 365 * 864e5;
const IDS_AT_ONCE = 2 ** 20;

/** A LanceDB table of fixed-length vectors by id. Only the ids are kept in memory. */
export class VectorTable<Element extends keyof Arrays> {
  readonly #table: LanceTable;
  readonly #type: Arrow.FixedSizeList;
  /** A row's offset shifts when rows are deleted or compacted, so reads and writes take turns. */
  readonly #inTurn = pLimit(1);
  #ids: Int32Array = new Int32Array();
  /** By id: the row's offset plus one, and zero where there is no such row. */
  #places: Int32Array = new Int32Array();
  /** How many rows have come or gone since it was opened or compacted. */
  #changed = 0;

  private constructor(table: LanceTable, type: Arrow.FixedSizeList) {
    this.#table = table;
    this.#type = type;
  }

  static async open<Element extends keyof Arrays>(store: Connection, name: string, element: Element, width: number) {
    const type = new arrow.FixedSizeList(width, new arrow.Field('item', ELEMENTS[element](), true));
    const schema = new arrow.Schema([new arrow.Field('id', new arrow.Int32()), new arrow.Field('vector', type)]);
    const table = new VectorTable<Element>(await store.createEmptyTable(name, schema, { existOk: true }), type);
    await table.#loadIds();
    return table;
  }

  /** A new array whenever the rows change, so that a caller can tell by comparing. */
  get ids(): Int32Array {
    return this.#ids;
  }

  has(id: number): boolean {
    return Boolean(this.#places[id]);
  }

  /** Those of these ids that have no row. */
  lacking(ids: Int32Array): number[] {
    const [places, lacking] = [this.#places, [] as number[]];
    for (let at = 0; at < ids.length; at++) if (!places[ids[at]!]) lacking.push(ids[at]!);
    return lacking;
  }

  /** Those of these ids that have a row, in the order in which they are quickest to read. */
  inStoredOrder(ids: Iterable<number>): number[] {
    return [...ids].filter((id) => this.has(id)).sort((a, b) => this.#places[a]! - this.#places[b]!);
  }

  /** The rows of these ids that exist, in no particular order. */
  async read(ids: Iterable<number>): Promise<Rows<Arrays[Element]>[]> {
    return this.#inTurn(async () => {
      const offsets = Array.from(ids, (id) => (this.#places[id] ?? 0) - 1).filter((offset) => offset >= 0);
      if (offsets.length === 0) return [];
      // The ids are known from the offsets, which unlike them cost no reading.
      const taken = this.#table.takeOffsets(offsets.sort((a, b) => a - b)).select(['vector', '_rowoffset']);
      return (await taken.toArrow()).batches.map((batch) => ({
        ids: Int32Array.from(batch.getChild('_rowoffset')!.toArray() as BigUint64Array, (at) => this.#ids[Number(at)]!),
        values: this.#valuesOf(batch),
      }));
    });
  }

  /** Every row, a batch at a time. */
  async scan(visit: (rows: Rows<Arrays[Element]>) => void): Promise<void> {
    await this.#inTurn(async () => {
      for await (const batch of this.#table.query()) visit({ ids: idsOf(batch), values: this.#valuesOf(batch) });
    });
  }

  async append({ ids, values }: Rows<Arrays[Element]>): Promise<void> {
    if (ids.length === 0) return;
    const child = arrow.makeData({ type: this.#type.valueType as Arrow.Uint8, data: values as Uint8Array });
    const vector = arrow.makeVector(arrow.makeData({ type: this.#type, length: ids.length, child }));
    await this.#inTurn(async () => {
      await this.#table.add(new arrow.Table({ id: arrow.makeVector(ids), vector }));
      this.#addIds(ids);
      this.#changed += ids.length;
      if ((await this.#table.stats()).fragmentStats.numFragments > this.#tolerance) await this.#compact();
    });
  }

  /** Deletes the rows whose ids fail the test. */
  keepOnly(wanted: (id: number) => boolean): Promise<void> {
    return this.remove([...this.#ids.filter((id) => !wanted(id))]);
  }

  async remove(ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    await this.#inTurn(async () => {
      for (const group of chunks(ids, DELETE_AT_ONCE)) await this.#table.delete(`id IN (${group.join()})`);
      this.#changed += ids.length;
      await (ids.length > this.#ids.length / 10 ? this.#compact() : this.#loadIds());
    });
  }

  /** For the end of a job. Every write leaves a version behind, which lists the table again and holds on to deleted rows. */
  async tidy(): Promise<void> {
    await this.#inTurn(async () => {
      if (this.#changed === 0) return;
      const isMuchChanged = this.#changed > Math.max(1_000, this.#ids.length / 10);
      if (isMuchChanged || (await this.#table.listVersions()).length > 2 * this.#tolerance) await this.#compact();
    });
  }

  /** Leaves no deleted row on disk, at the cost of rewriting the table. */
  async purge(): Promise<void> {
    await this.#inTurn(async () => {
      // A lone fragment is rewritten only if a tenth of it is deleted. An update moves a row into a second, to merge with.
      if (this.#ids.length > 0) await this.#table.update({ where: `id = ${this.#ids[0]}`, valuesSql: { id: 'id' } });
      await this.#compact();
    });
  }

  /** Compacting rewrites the table, so the larger it is, the more writes go by first. Each then costs the same. */
  get #tolerance(): number {
    return 16 + this.#ids.length / 1_024;
  }

  async #compact() {
    // Only the library's owner writes, so no file that looks unfinished belongs to anyone else. The date lies ahead
    // because compacting makes versions of its own, one of which holds on to all the old files. The newest always stays.
    await this.#table.optimize({ cleanupOlderThan: new Date(Date.now() + A_YEAR_MS), deleteUnverified: true });
    this.#changed = 0;
    await this.#loadIds();
  }

  async #loadIds() {
    const { batches } = await this.#table.query().select(['id']).toArrow({ maxBatchLength: IDS_AT_ONCE });
    [this.#ids, this.#places] = [new Int32Array(), new Int32Array()];
    for (const batch of batches) this.#addIds(idsOf(batch));
  }

  #addIds(added: Int32Array) {
    const before = this.#ids.length;
    const ids = (this.#ids = lengthened(this.#ids, before + added.length));
    ids.set(added, before);
    const places = (this.#places = lengthened(this.#places, added.reduce((a, b) => Math.max(a, b), 0) + 1));
    for (let offset = before; offset < ids.length; offset++) places[ids[offset]!] = offset + 1;
  }

  #valuesOf(batch: Arrow.RecordBatch): Arrays[Element] {
    const values = batch.getChild('vector')!.data[0]!.children[0]!.values as Arrays[Element];
    return values.subarray(0, batch.numRows * this.#type.listSize) as Arrays[Element];
  }
}

const idsOf = (batch: Arrow.RecordBatch) => batch.getChild('id')!.toArray() as Int32Array;

/** A new view of at least this length. There is room to spare behind it, so that the next seldom needs a copy. */
function lengthened(array: Int32Array, least: number): Int32Array {
  const length = Math.max(array.length, least);
  if (4 * length <= array.buffer.byteLength) return new Int32Array(array.buffer, 0, length);
  const roomy = new Int32Array(Math.ceil(1.25 * length));
  roomy.set(array);
  return roomy.subarray(0, length);
}
