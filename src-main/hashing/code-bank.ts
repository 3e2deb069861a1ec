import { bytesOf, startKernel } from '../system/kernel.ts';
import { bestFirst, type Scored } from '../system/top-k.ts';

/** Packed codes, [ids.length, bits / 8]. */
export interface Codes {
  ids: Int32Array;
  values: Uint8Array;
}

/** What kernels/scan.ts exports. */
interface Kernel {
  TABLES: { value: number };
  FREE: { value: number };
  scan(blocks: number, blockCount: number, width: number, allowed: number, count: number, found: number): number;
}

const BLOCK = 16;
/** The weight of the weightiest bit. Four of them must fit a table's entry. */
const STEPS = 31;

/** Codes of one length by id, laid out to be scanned with SIMD instructions. */
export class CodeBank {
  readonly #kernel = startKernel<Kernel>('scan');
  readonly #width: number;
  readonly #start = this.#kernel.FREE.value;
  #memory = bytesOf(this.#kernel.memory, this.#start);
  #blocks = 0;

  constructor(bits: number, codes?: Codes) {
    this.#width = bits / 8;
    if (codes) this.add(codes);
  }

  add({ ids, values }: Codes): void {
    this.#growTo(Math.floor(ids.reduce((a, b) => Math.max(a, b), 0) / BLOCK) + 1);
    const [memory, width] = [this.#memory, this.#width];
    for (let row = 0, from = 0; row < ids.length; row++) {
      const place = this.#placeOf(ids[row]!);
      memory[place] = 0xff;
      for (let byte = 1; byte <= width; byte++) memory[place + BLOCK * byte] = values[from++]!;
    }
  }

  remove(ids: number[]): void {
    for (const id of ids) if (id < BLOCK * this.#blocks) this.#memory[this.#placeOf(id)] = 0;
  }

  /**
   * The codes that agree best with a query that has a weight for each bit: a set bit scores its weight, and a clear one
   * loses it. With weights of ±1 the score is bits − 2 × the Hamming distance. Ties go to the lower id. `allowed` is by id.
   */
  scan(bitWeights: Float32Array, count: number, allowed?: Uint8Array): Scored[] {
    const largest = bitWeights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) || 1;
    const steps = Int8Array.from(bitWeights, (weight) => Math.round((STEPS * weight) / largest));
    this.#writeTables(steps);

    const [mask, room] = [this.#placeOf(BLOCK * this.#blocks), BLOCK * this.#blocks];
    if (allowed) this.#memory.fill(0, mask, mask + room).set(allowed.subarray(0, room), mask);
    const kept = this.#kernel.scan(this.#start, this.#blocks, this.#width, allowed ? mask : 0, count, mask + room);

    const pairs = new Uint32Array(this.#memory.buffer, mask + room, 2 * kept);
    const total = steps.reduce((sum, step) => sum + Math.abs(step), 0);
    const scoreOf = (agreement: number) => ((2 * agreement - total) * largest) / STEPS;
    return Array.from({ length: kept }, (_, at) => ({ id: pairs[2 * at]!, score: scoreOf(pairs[2 * at + 1]!) }))
      .sort(bestFirst)
      .slice(0, count);
  }

  /** Each value of four bits scores the weights of those that agree with the query. */
  #writeTables(steps: Int8Array) {
    const tables = this.#memory.subarray(this.#kernel.TABLES.value);
    for (let entry = 0; entry < 4 * steps.length; entry++) {
      let agreement = 0;
      for (let bit = 0; bit < 4; bit++)
        agreement += Math.max(0, ((entry >> bit) & 1 ? 1 : -1) * steps[4 * (entry >> 4) + bit]!);
      tables[entry] = agreement;
    }
  }

  /** Where the byte is that says whether this id has a code. */
  #placeOf(id: number): number {
    return this.#start + (id - (id % BLOCK)) * (this.#width + 1) + (id % BLOCK);
  }

  /** After the blocks a scan needs a byte an id for its mask, and room for eight more, most of which it never touches. */
  #growTo(blocks: number) {
    if (blocks <= this.#blocks) return;
    const [oldEnd, end] = [this.#placeOf(BLOCK * this.#blocks), this.#placeOf(BLOCK * blocks)];
    this.#memory = bytesOf(this.#kernel.memory, end + 9 * BLOCK * blocks).fill(0, oldEnd, end);
    this.#blocks = blocks;
  }
}

/** The weights, ±1, under which a scan orders by Hamming distance to this code. */
export const signsOf = (code: Uint8Array): Float32Array =>
  Float32Array.from({ length: 8 * code.length }, (_, bit) => ((code[bit >> 3]! >> (bit & 7)) & 1 ? 1 : -1));
