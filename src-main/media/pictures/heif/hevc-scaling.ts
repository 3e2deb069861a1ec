import type { HevcBits } from './hevc-bits.ts';

// Scaling lists (ITU-T H.265, 7.3.4) weight a block's coefficients. Here a list is 64 weights in diagonal order, and then
// the DC's. A set is the lists of Y, Cb and Cr for blocks of 4, then of 8, of 16 and of 32.

const FLAT = Array<number>(65).fill(16);
/** Table 7-6. */
const GRADED = [
  16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 17, 16, 17, 16, 17, 18, 17, 18, 18, 17, 18, 21, 19, 20, 21, 20, 19, 21, 24,
  22, 22, 24, 24, 22, 22, 24, 25, 25, 27, 30, 27, 25, 25, 29, 31, 35, 35, 31, 29, 36, 41, 44, 41, 36, 47, 54, 54, 47,
  65, 70, 65, 88, 88, 115, 16,
];
const SIZES = [0, 1, 2, 3];

const defaultList = (size: number) => (size ? GRADED : FLAT);
const setOf = (listsOf: (size: number) => number[][]) =>
  Uint8Array.from(SIZES.map(listsOf).flatMap(([y, cb = y, cr = y]) => [y!, cb!, cr!].flat()));

export const NO_SCALING = setOf(() => [FLAT]);
export const DEFAULT_SCALING = setOf((size) => [defaultList(size)]);

export const readScaling = (bits: HevcBits): Uint8Array =>
  setOf((size) => {
    // The second half is for films. Of blocks of 32 only Y has a list, since colour has none so large.
    const lists: number[][] = [];
    while (lists.length < (size < 3 ? 6 : 2))
      lists.push(bits.flag() ? readList(bits, size) : (lists[lists.length - bits.unsigned()] ?? defaultList(size)));
    return lists;
  });

function readList(bits: HevcBits, size: number): number[] {
  const dc = size > 1 ? 8 + bits.signed() : undefined;
  let weight = dc ?? 8;
  const list = Array.from({ length: 64 }, (_, step) =>
    size || step < 16 ? (weight = (weight + bits.signed()) & 255) : 0,
  );
  return [...list, dc ?? list[0]!];
}
