import pLimit from 'p-limit';
import { CodeBank, type Codes, signsOf } from '../hashing/code-bank.ts';
import type { HashFunctions, Heads } from '../hashing/hash-functions.ts';
import type { Modality } from '../hashing/modality.ts';
import { EXTRA_BITS, type Refiner, refinedWeights } from '../hashing/refiner.ts';
import { chunks, stackRows, unitLength } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import type { Scored } from '../system/top-k.ts';
import type { Library } from './library.ts';
import { VectorTable } from './vector-table.ts';

/** An embedding to search with, and what it is an embedding of. */
export interface Query {
  modality: Modality;
  embedding: Float32Array;
}

/** So many places on a shortlist, for any items, or for those in a mask by id. */
export interface Draw {
  places: number;
  among?: Uint8Array;
}

/** Few enough that the engine goes on answering between them. */
const ENCODE_AT_ONCE = 512;
const SAVE_AT_ONCE = 32_768;

/** The heads take a while to read, and a refined search has no need of them. */
interface Coding {
  id: string;
  bits: number;
  heads: () => Heads;
  refiner?: Refiner;
}

interface Side {
  table: VectorTable<'uint8'>;
  bank: CodeBank;
  /** The embeddings' ids when the codes last matched them. */
  matched?: Int32Array;
}

export const codeTableName = (hasherId: string, modality: Modality): string => `codes-${hasherId}-${modality}`;

/** One hasher's codes for the whole library, in memory. They follow the embeddings: new items are encoded before a scan. */
export class CodeIndex {
  readonly #library: Library;
  readonly #hasher: Coding;
  readonly #inTurn = pLimit(1);
  readonly #sides: Partial<Record<Modality, Side>> = {};
  #functions?: HashFunctions;

  constructor(library: Library, hasher: Coding) {
    this.#library = library;
    this.#hasher = hasher;
  }

  /** The ids whose codes agree best with the queries, which are left real-valued: that finds more than their signs would. */
  shortlist(queries: Query[], modality: Modality, draws: Draw[]): Promise<number[]> {
    return this.#inTurn(async () => {
      const weights = (await this.#weightsOf(queries, modality))
        .map(unitLength)
        .reduce((sum, own) => sum.map((weight, bit) => weight + own[bit]!));
      const bank = await this.#codes(modality);
      return draws.flatMap(({ among, places }) => bank.scan(weights, places, among)).map(({ id }) => id);
    });
  }

  async #weightsOf(queries: Query[], among: Modality): Promise<Float32Array[]> {
    const refiner = this.#refinerOf(among);
    if (refiner) return queries.map(({ embedding }) => refinedWeights(refiner.decoder, embedding));
    const functions = await this.#hashFunctions();
    return queries.map(({ modality, embedding }) => functions.bitWeights(modality, embedding));
  }

  /** By Hamming distance alone, as in the paper. A score is 1 − 2 × distance / bits. */
  closest(query: Query, among: Modality, count: number): Promise<Scored[]> {
    return this.#inTurn(async () => {
      const code = await this.#learntCodeOf(query);
      const found = (await this.#codes(among)).scan(signsOf(code), count);
      return found.map(({ id, score }) => ({ id, score: score / this.#hasher.bits }));
    });
  }

  /** The packed codes of a query, and of those of these items that have one. */
  codesOf(query: Query, among: Modality, items: number[]) {
    return this.#inTurn(async () => {
      const code = await this.#learntCodeOf(query);
      const { ids, values } = await this.#encode(among, [...new Set(items)]);
      const at = (row: number) => values.subarray((row * values.length) / ids.length).subarray(0, code.length);
      return { code, byId: new Map(Array.from(ids, (id, row) => [id, at(row)])) };
    });
  }

  async catchUp(modality: Modality, task: Task): Promise<void> {
    await this.#inTurn(async () => {
      await this.#codes(modality, task);
      await this.#sides[modality]!.table.tidy();
    });
  }

  /** Waits for the scans that have been asked for. */
  close(): Promise<void> {
    return this.#inTurn(() => this.#functions?.[Symbol.dispose]());
  }

  #refinerOf(modality: Modality): Refiner | undefined {
    return modality === 'image' ? this.#hasher.refiner : undefined;
  }

  async #learntCodeOf({ modality, embedding }: Query): Promise<Uint8Array> {
    return (await this.#hashFunctions()).encode(modality, stackRows([embedding])).subarray(0, this.#hasher.bits / 8);
  }

  // TF.js is loaded only when it is needed, since that takes longer than a search.
  async #hashFunctions(): Promise<HashFunctions> {
    if (!this.#functions) {
      await (await import('../hashing/tensorflow.ts')).useWasmBackend();
      const { HashFunctions } = await import('../hashing/hash-functions.ts');
      this.#functions = new HashFunctions(this.#hasher.heads(), this.#hasher.refiner?.projection);
    }
    return this.#functions;
  }

  async #codes(modality: Modality, task?: Task): Promise<CodeBank> {
    const side = (this.#sides[modality] ??= await this.#load(modality));
    const embedded = this.#library.embeddings[modality].table;
    const { ids } = embedded;
    if (side.matched === ids) return side.bank;

    const gone = embedded.lacking(side.table.ids);
    side.bank.remove(gone);
    await side.table.remove(gone);
    const missing = side.table.lacking(ids);
    for (const [index, group] of chunks(missing, SAVE_AT_ONCE).entries()) {
      task?.report({ stage: 'codes', done: index * SAVE_AT_ONCE, total: missing.length });
      const codes = await this.#encode(modality, group, task?.signal);
      await side.table.append(codes);
      side.bank.add(codes);
    }
    side.matched = ids;
    return side.bank;
  }

  async #load(modality: Modality): Promise<Side> {
    const [{ bits }, further] = [this.#hasher, this.#refinerOf(modality) ? EXTRA_BITS : 0];
    const table = await VectorTable.open(
      this.#library.vectors,
      codeTableName(this.#hasher.id, modality),
      'uint8',
      (bits + further) / 8,
    );
    const bank = new CodeBank(bits, further);
    await table.scan((codes) => bank.add(codes));
    return { table, bank };
  }

  async #encode(modality: Modality, items: number[], signal?: AbortSignal): Promise<Codes> {
    const functions = await this.#hashFunctions();
    const ids: number[] = [];
    const values: Uint8Array[] = [];
    for (const group of chunks(items, ENCODE_AT_ONCE)) {
      signal?.throwIfAborted();
      const read = await this.#library.embeddings[modality].read(group);
      if (read.ids.length === 0) continue;
      ids.push(...read.ids);
      values.push(functions.encode(modality, read.embeddings));
    }
    return { ids: Int32Array.from(ids), values: new Uint8Array(Buffer.concat(values)) };
  }
}
