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
  PAGES: { value: number };
  scan(
    pages: number,
    learntWidth: number,
    furtherWidth: number,
    used: number,
    allowed: number,
    count: number,
    found: number,
  ): number;
}

const [BLOCK, PAGE] = [16, 65_536];
/** The weight of the weightiest bit. Four of them must fit a table's entry, and 1,024 a signed 16-bit sum. */
const STEPS = 31;

/** Codes of one length by id, laid out to be scanned with SIMD instructions. A refiner's further bits follow the learnt ones. */
export class CodeBank {
  readonly #kernel = startKernel<Kernel>('scan');
  readonly #start = this.#kernel.PAGES.value;
  readonly #widths: Record<'learnt' | 'further', number>;
  #memory = bytesOf(this.#kernel.memory, this.#start);
  #pages = 0;

  constructor(bits: number, furtherBits = 0) {
    this.#widths = { learnt: bits / 8, further: furtherBits / 8 };
  }

  add({ ids, values }: Codes): this {
    this.#growTo(Math.floor(ids.reduce((a, b) => Math.max(a, b), 0) / PAGE) + 1);
    const [memory, { learnt, further }] = [this.#memory, this.#widths];
    for (let row = 0, from = 0; row < ids.length; row++) {
      const id = ids[row]!;
      const first = this.#placeOf(id, 0, 1 + learnt);
      const rest = this.#placeOf(id, 1 + learnt, further);
      memory[first] = 0xff;
      for (let byte = 1; byte <= learnt; byte++) memory[first + BLOCK * byte] = values[from++]!;
      for (let byte = 0; byte < further; byte++) memory[rest + BLOCK * byte] = values[from++]!;
    }
    return this;
  }

  remove(ids: number[]): void {
    for (const id of ids) if (id < PAGE * this.#pages) this.#memory[this.#placeOf(id, 0, 1 + this.#widths.learnt)] = 0;
  }

  /**
   * The codes that agree best with a query that has a weight for each learnt bit, or for all: a set bit scores its weight,
   * and a clear one loses it. With weights of ±1 the score is bits − 2 × the Hamming distance. Ties go to the lower id.
   * `allowed` is by id.
   */
  scan(bitWeights: Float32Array, count: number, allowed?: Uint8Array): Scored[] {
    const { learnt, further } = this.#widths;
    const largest = bitWeights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) || 1;
    const steps = Int8Array.from(bitWeights, (weight) => Math.round((STEPS * weight) / largest));
    this.#writeTables(steps);

    const [mask, room] = [this.#startOf(this.#pages), PAGE * this.#pages];
    if (allowed) this.#memory.fill(0, mask, mask + room).set(allowed.subarray(0, room), mask);
    const kept = this.#kernel.scan(
      this.#pages,
      learnt,
      further,
      steps.length / 8,
      allowed ? mask : 0,
      count,
      mask + room,
    );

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

  #startOf(page: number): number {
    return this.#start + page * PAGE * (1 + this.#widths.learnt + this.#widths.further);
  }

  /** Of an id's first byte in the part of its page that has `width` bytes an id, and comes after `before` bytes an id. */
  #placeOf(id: number, before: number, width: number): number {
    return this.#startOf(Math.floor(id / PAGE)) + PAGE * before + ((id % PAGE) - (id % BLOCK)) * width + (id % BLOCK);
  }

  /** After the pages a scan needs a byte an id for its mask, and room for eight more, most of which it never touches. */
  #growTo(pages: number) {
    if (pages <= this.#pages) return;
    const end = this.#startOf(pages);
    this.#memory = bytesOf(this.#kernel.memory, end + 9 * PAGE * pages).fill(0, this.#startOf(this.#pages), end);
    this.#pages = pages;
  }
}

/** The weights, ±1, under which a scan orders by Hamming distance to this code. */
export const signsOf = (code: Uint8Array): Float32Array =>
  Float32Array.from({ length: 8 * code.length }, (_, bit) => ((code[bit >> 3]! >> (bit & 7)) & 1 ? 1 : -1));
