import { EMBEDDING_SIZE } from '../../encoders/encoder.ts';
import type { Library } from '../../library/library.ts';
import { chunks } from '../../system/matrix.ts';

const WORDS = EMBEDDING_SIZE / 32;
const READ_AT_ONCE = 2_048;

/**
 * The sign of each of an embedding's numbers: [pictures, 24] words. Unlike the learned codes, these need no training,
 * mean the same in every library, and keep apart photos of one kind.
 */
export type Sketches = Int32Array;

/** In the order given. A picture that has no embedding yet is left out of `ids`. */
export async function readSketches({ embeddings }: Library, pictureIds: number[], signal?: AbortSignal) {
  const { table } = embeddings.image;
  const ids = pictureIds.filter((id) => table.has(id));
  const sketches: Sketches = new Int32Array(ids.length * WORDS);
  for (const [index, chunk] of chunks(ids, READ_AT_ONCE).entries()) {
    signal?.throwIfAborted();
    const rowOf = new Map(chunk.map((id, row) => [id, index * READ_AT_ONCE + row]));
    for (const batch of await table.read(chunk))
      batch.ids.forEach((id, row) => packSigns(batch.values, row, sketches, rowOf.get(id)!));
  }
  return { ids, sketches };
}

/** A float16's sign is its top bit. */
function packSigns(values: Uint16Array, from: number, sketches: Sketches, to: number) {
  for (let word = 0, at = from * EMBEDDING_SIZE; word < WORDS; word++) {
    let signs = 0;
    for (let bit = 0; bit < 32; bit++) signs |= (values[at++]! >> 15) << bit;
    sketches[to * WORDS + word] = signs;
  }
}

export const countOf = (sketches: Sketches): number => sketches.length / WORDS;

/** How many of the 768 signs differ between two rows. */
export function distance(sketches: Sketches, a: number, b: number): number {
  // Each byte counts its own bits of all 24 words, which come to at most 192.
  let counts = 0;
  for (let at = a * WORDS, other = b * WORDS, end = at + WORDS; at < end; at++, other++) {
    let bits = sketches[at]! ^ sketches[other]!;
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    counts = (counts + ((bits + (bits >>> 4)) & 0x0f0f0f0f)) | 0;
  }
  counts = (counts & 0x00ff00ff) + ((counts >>> 8) & 0x00ff00ff);
  return (counts & 0xffff) + (counts >>> 16);
}
