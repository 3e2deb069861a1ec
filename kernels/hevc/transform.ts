// 8.6.4: from coefficients to the residual. Both passes are matrix products that stop at the last coefficient.

import { BLOCK, COEFFICIENTS, ROW } from './block';

/** The DCT's entries, by their angle in 64ths of a half turn. Its first row has the 64 that is at 0. */
const COSINES = memory.data<u8>([
  64, 90, 90, 90, 89, 88, 87, 85, 83, 82, 80, 78, 75, 73, 70, 67, 64, 61, 57, 54, 50, 46, 43, 38, 36, 31, 25, 22, 18,
  13, 9, 4, 0,
]);
const SINES = memory.data<i8>([29, 55, 74, 84, 74, 74, 0, -74, 84, -29, -74, 55, 55, -84, 74, -29]);

/** Bytes in two rows of i16 whose entries alternate, as a dot product wants them. */
const ROW_PAIR = 2 * ROW;
const MATRIX_BYTES = 16 * ROW_PAIR;
/** The DST, and then the DCTs of 4 to 32. */
const MATRICES = memory.data(5 * MATRIX_BYTES, 16);
/** What the first pass gives, in pairs of columns. */
const COLUMNS = memory.data(MATRIX_BYTES, 16);

for (let matrix = 0; matrix < 5; matrix++) {
  const size = max(4, 2 << matrix);
  for (let k = 0; k < size; k++) {
    for (let x = 0; x < size; x++) {
      const entry = matrix ? cosine((k * (2 * x + 1) * 32) / size) : <i32>load<i8>(SINES + 4 * k + x);
      store<i16>(MATRICES + matrix * MATRIX_BYTES + (k >> 1) * ROW_PAIR + 4 * x + 2 * (k & 1), entry);
    }
  }
}

function cosine(angle: i32): i32 {
  const folded = 64 - abs((angle & 127) - 64);
  return folded > 32 ? -(<i32>load<u8>(COSINES + 64 - folded)) : <i32>load<u8>(COSINES + folded);
}

/** Eight samples: the matrix's rows, weighted by pairs of i16 that are `step` bytes apart, summed and rounded. */
function product(matrix: usize, weights: usize, step: i32, pairs: i32, shift: i32): v128 {
  let low = i32x4.splat(1 << (shift - 1));
  let high = low;
  do {
    const pair = v128.load32_splat(weights);
    low = i32x4.add(low, i32x4.dot_i16x8_s(pair, v128.load(matrix)));
    high = i32x4.add(high, i32x4.dot_i16x8_s(pair, v128.load(matrix, 16)));
    matrix += ROW_PAIR;
    weights += step;
  } while (--pairs);
  return i16x8.narrow_i32x4_s(i32x4.shr_s(low, shift), i32x4.shr_s(high, shift));
}

/** No coefficient lies beyond `lastX` or `lastY`. */
export function addResidual(log2Size: i32, bySines: bool, lastX: i32, lastY: i32): void {
  const size = 1 << log2Size;
  const matrix = MATRICES + (bySines ? 0 : log2Size - 1) * MATRIX_BYTES;
  for (let x = 0; x <= lastX; x += 2) {
    const column = COEFFICIENTS + x * ROW;
    for (let y = 0; y < size; y += 8) {
      const even = inline.always(product(matrix + 4 * y, column, 4, (lastY >> 1) + 1, 7));
      const odd = inline.always(product(matrix + 4 * y, column + ROW, 4, (lastY >> 1) + 1, 7));
      v128.store(COLUMNS + x * ROW + 4 * y, i16x8.shuffle(even, odd, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(COLUMNS + x * ROW + 4 * y, i16x8.shuffle(even, odd, 4, 12, 5, 13, 6, 14, 7, 15), 16);
    }
    for (let y = 0; y <= lastY; y += 8) {
      v128.store(column + 2 * y, i16x8.splat(0));
      v128.store(column + 2 * y, i16x8.splat(0), ROW);
    }
  }
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x += 8) {
      const residual = inline.always(product(matrix + 4 * x, COLUMNS + 4 * y, ROW_PAIR, (lastX >> 1) + 1, 12));
      const at = BLOCK + y * ROW + 2 * x;
      v128.store(at, i16x8.add_sat_s(v128.load(at), residual));
    }
  }
}

/** For a block of 4 × 4 whose transform is skipped. */
export function addCoefficients(): void {
  for (let index = 0; index < 16; index++) {
    const from = COEFFICIENTS + (index & 3) * ROW + 2 * (index >> 2);
    const to = BLOCK + (index >> 2) * ROW + 2 * (index & 3);
    store<i16>(to, load<i16>(to) + ((<i32>load<i16>(from) + 16) >> 5));
    store<i16>(from, 0);
  }
}
