import pLimit from 'p-limit';
import { type Codes, scanCodes, signsOf } from '../hashing/hamming-scan.ts';
import type { HashFunctions, Heads } from '../hashing/hash-functions.ts';
import type { Modality } from '../hashing/modality.ts';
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

/** Few enough that the engine goes on answering between them. */
const ENCODE_AT_ONCE = 512;
const SAVE_AT_ONCE = 32_768;

interface Side {
  table: VectorTable<'uint8'>;
  parts: Codes[];
  /** The embeddings' ids when the codes last matched them. */
  matched?: Int32Array;
}

export const codeTableName = (hasherId: string, modality: Modality): string => `codes-${hasherId}-${modality}`;

/** One hasher's codes for the whole library, in memory. They follow the embeddings: new items are encoded before a scan. */
export class CodeIndex {
  readonly #library: Library;
  readonly #hasher: { id: string; bits: number; heads: () => Heads };
  readonly #inTurn = pLimit(1);
  readonly #sides: Partial<Record<Modality, Side>> = {};
  #functions?: HashFunctions;

  constructor(library: Library, hasher: { id: string; bits: number; heads: () => Heads }) {
    this.#library = library;
    this.#hasher = hasher;
  }

  /** The ids whose codes agree best with the queries, which are left real-valued: that finds more than their signs would. */
  shortlist(queries: Query[], among: Modality, count: number, allowed?: Uint8Array): Promise<number[]> {
    return this.#inTurn(async () => {
      const functions = await this.#hashFunctions();
      const weights = queries
        .map(({ modality, embedding }) => unitLength(functions.bitWeights(modality, embedding)))
        .reduce((sum, own) => sum.map((weight, bit) => weight + own[bit]!));
      return scanCodes(await this.#codes(among), weights, count, allowed).map(({ id }) => id);
    });
  }

  /** By Hamming distance alone, as in the paper. A score is 1 − 2 × distance / bits. */
  closest(query: Query, among: Modality, count: number): Promise<Scored[]> {
    return this.#inTurn(async () => {
      const code = (await this.#hashFunctions()).encode(query.modality, stackRows([query.embedding]));
      const found = scanCodes(await this.#codes(among), signsOf(code), count);
      return found.map(({ id, score }) => ({ id, score: score / this.#hasher.bits }));
    });
  }

  /** The packed codes of a query, and of those of these items that have one. */
  codesOf(query: Query, among: Modality, items: number[]) {
    return this.#inTurn(async () => {
      const code = (await this.#hashFunctions()).encode(query.modality, stackRows([query.embedding]));
      const { ids, values } = await this.#encode(among, [...new Set(items)]);
      const at = (row: number) => values.subarray(row * code.length, (row + 1) * code.length);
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

  // TF.js is loaded only by a library that is large enough to use its codes.
  async #hashFunctions(): Promise<HashFunctions> {
    if (!this.#functions) {
      await (await import('../hashing/tensorflow.ts')).useWasmBackend();
      this.#functions = new (await import('../hashing/hash-functions.ts')).HashFunctions(this.#hasher.heads());
    }
    return this.#functions;
  }

  async #codes(modality: Modality, task?: Task): Promise<Codes[]> {
    const { id, bits } = this.#hasher;
    const side = (this.#sides[modality] ??= {
      table: await VectorTable.open(this.#library.vectors, codeTableName(id, modality), 'uint8', bits / 8),
      parts: [],
    });
    const embedded = this.#library.embeddings[modality].table;
    const { ids } = embedded;
    if (side.matched === ids) return side.parts;

    await side.table.keepOnly((item) => embedded.has(item));
    if (side.parts.reduce((sum, part) => sum + part.ids.length, 0) !== side.table.ids.length) {
      side.parts = [];
      await side.table.scan((rows) => side.parts.push(rows));
    }
    const missing = [...ids.filter((item) => !side.table.has(item))];
    for (const [index, group] of chunks(missing, SAVE_AT_ONCE).entries()) {
      task?.report({ stage: 'codes', done: index * SAVE_AT_ONCE, total: missing.length });
      const codes = await this.#encode(modality, group, task?.signal);
      await side.table.append(codes);
      side.parts.push(codes);
    }
    side.matched = ids;
    return side.parts;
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
