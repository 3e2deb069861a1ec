import { closeSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';

const entrySchema = z.object({
  dtype: z.literal('F32'),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A checkpoint in the safetensors format, read one tensor at a time so that it is never in memory whole. */
export class Safetensors implements Disposable {
  readonly #descriptor: number;
  readonly #header: Record<string, unknown>;
  readonly #dataStart: number;

  constructor(file: string) {
    this.#descriptor = openSync(file, 'r');
    const headerBytes = Number(new DataView(this.#read(0, 8)).getBigUint64(0, true));
    this.#header = z
      .record(z.string(), z.unknown())
      .parse(JSON.parse(Buffer.from(this.#read(8, headerBytes)).toString()));
    this.#dataStart = 8 + headerBytes;
  }

  /** A tensor's values, row-major. */
  tensor(name: string): Float32Array {
    const [start, end] = this.#entry(name).data_offsets;
    return new Float32Array(this.#read(this.#dataStart + start, end - start));
  }

  shapeOf(name: string): number[] {
    return this.#entry(name).shape;
  }

  #entry(name: string) {
    if (!(name in this.#header)) throw new Error(`The checkpoint has no tensor named ${name}.`);
    return entrySchema.parse(this.#header[name]);
  }

  #read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.#descriptor, bytes, { position }) < length) throw new Error('The checkpoint is cut short.');
    return bytes.buffer;
  }

  [Symbol.dispose](): void {
    closeSync(this.#descriptor);
  }
}
