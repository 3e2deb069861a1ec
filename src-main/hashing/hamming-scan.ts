import { type Scored, TopK } from '../system/top-k.ts';

/** Packed codes, [ids.length, bits / 8]. */
export interface Codes {
  ids: Int32Array;
  values: Uint8Array;
}

/**
 * The codes that agree best with a query that has a weight for each bit: a set bit scores its weight, and a clear one
 * loses it. With weights of ±1 the score is bits − 2 × the Hamming distance. `allowed` is by id.
 */
export function scanCodes(parts: Codes[], bitWeights: Float32Array, count: number, allowed?: Uint8Array): Scored[] {
  const width = bitWeights.length / 8;
  const table = byteScores(bitWeights);
  const top = new TopK(count);
  for (const { ids, values } of parts) {
    for (let row = 0; row < ids.length; row++) {
      if (allowed && !allowed[ids[row]!]) continue;
      let score = 0;
      for (let byte = 0, at = row * width; byte < width; byte++) score += table[(byte << 8) | values[at++]!]!;
      top.offer(ids[row]!, score);
    }
  }
  return top.best();
}

/** The weights, ±1, under which `scanCodes` orders by Hamming distance to this code. */
export const signsOf = (code: Uint8Array): Float32Array =>
  Float32Array.from({ length: 8 * code.length }, (_, bit) => ((code[bit >> 3]! >> (bit & 7)) & 1 ? 1 : -1));

/** [bits / 8, 256]: what each value of each byte scores. */
function byteScores(bitWeights: Float32Array): Float32Array {
  const table = new Float32Array(32 * bitWeights.length);
  for (let entry = 0; entry < table.length; entry++) {
    for (let bit = 0; bit < 8; bit++)
      table[entry]! += ((entry >> bit) & 1 ? 1 : -1) * bitWeights[8 * (entry >> 8) + bit]!;
  }
  return table;
}
