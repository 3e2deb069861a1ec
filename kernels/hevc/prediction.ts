// 8.4.4.2: a block foretold from the samples above it and to its left.

import { BLOCK, ROW } from './block';
import { decodedAbove, decodedLeft, sampleAt, strideOf } from './planes';
import { strongSmoothing } from './settings';

export const PLANAR = 0;
export const DC = 1;
export const ACROSS = 10;
export const DOWN = 26;
const FIRST_DOWNWARD = 18;

/** intraPredAngle, by a mode's distance from straight. */
const ANGLES = memory.data<u8>([0, 2, 5, 9, 13, 17, 21, 26, 32]);

// A border is a line of i16 with the corner at 0. The side that a mode draws from runs up from 1, and the other down
// from -1. So a mode that runs across is drawn downward, and then transposed.
const BORDER = memory.data(2 * 160, 16) + 160;
const SMOOTHED = memory.data(2 * 160, 16) + 160;
const TRANSPOSED = memory.data(32 * ROW, 16);

function at(border: usize, index: i32): i32 {
  return load<i16>(border + 2 * index);
}

export function predict(plane: i32, x: i32, y: i32, log2Size: i32, mode: i32): void {
  const size = 1 << log2Size;
  const across = mode > DC && mode < FIRST_DOWNWARD;
  const slant = across ? ACROSS - mode : mode - DOWN;
  gatherBorder(plane, x, y, 2 * size, across ? -2 : 2);
  const smooth = plane == 0 && mode != DC && size > 4 && abs(slant) > (size == 8 ? 7 : size == 16 ? 1 : 0);
  const border = smooth ? smoothBorder(size) : BORDER;
  const softEdges = plane == 0 && size < 32;
  if (mode == PLANAR) return drawPlanar(border, log2Size);
  if (mode == DC) return drawFlat(log2Size, softEdges);
  drawAngular(across ? TRANSPOSED : BLOCK, border, size, slant, softEdges);
  if (across) transpose(size);
}

/** `topward` is the bytes from one sample of the top to the next. A sample that is not decoded repeats the nearest. */
function gatherBorder(plane: i32, x: i32, y: i32, length: i32, topward: i32): void {
  const stride = strideOf(plane);
  const origin = sampleAt(plane, x, y);
  const above = min(length, decodedAbove(plane, x, y));
  const left = min(length, decodedLeft(plane, x, y));
  const corner: i32 = x || y ? load<u8>(sampleAt(plane, max(0, x - 1), max(0, y - 1))) : 128;
  store<i16>(BORDER, corner);
  gatherSide(origin - stride, 1, above, length, topward, corner);
  gatherSide(origin - 1, stride, left, length, -topward, corner);
}

function gatherSide(from: usize, step: i32, decoded: i32, length: i32, direction: i32, sample: i32): void {
  let to = BORDER;
  for (let index = 0; index < decoded; index++, from += step) store<i16>((to += direction), (sample = load<u8>(from)));
  for (let index = decoded; index < length; index++) store<i16>((to += direction), sample);
}

function smoothBorder(size: i32): usize {
  const end = 2 * size;
  if (strongSmoothing && size == 32 && isStraight(1) && isStraight(-1)) {
    for (let index = -64; index <= 64; index++) {
      const far = at(BORDER, index < 0 ? -64 : 64);
      store<i16>(SMOOTHED + 2 * index, ((64 - abs(index)) * at(BORDER, 0) + abs(index) * far + 32) >> 6);
    }
    return SMOOTHED;
  }
  for (let index = -end; index < end; index += 8) {
    const from = BORDER + 2 * index;
    const outer = i16x8.add(v128.load(from - 2), v128.load(from + 2));
    v128.store(SMOOTHED + 2 * index, rounded(i16x8.add(outer, i16x8.shl(v128.load(from), 1)), 2));
  }
  store<i16>(SMOOTHED - 2 * end, at(BORDER, -end));
  store<i16>(SMOOTHED + 2 * end, at(BORDER, end));
  return SMOOTHED;
}

function isStraight(side: i32): bool {
  return abs(at(BORDER, 0) + at(BORDER, 64 * side) - 2 * at(BORDER, 32 * side)) < 8;
}

function all(value: i32): v128 {
  return i16x8.splat(<i16>value);
}

function rounded(sums: v128, shift: i32): v128 {
  return i16x8.q15mulr_sat_s(sums, all(1 << (15 - shift)));
}

/** `total × from`, and `share` of that taken from `to` instead. */
function blend(from: v128, to: v128, share: v128, log2Total: i32): v128 {
  return i16x8.add(i16x8.shl(from, log2Total), i16x8.mul(i16x8.sub(to, from), share));
}

function drawPlanar(border: usize, log2Size: i32): void {
  const size = 1 << log2Size;
  const right = all(at(border, size + 1));
  const bottom = all(at(border, -size - 1));
  for (let x = 0; x < size; x += 8) {
    const top = v128.load(border + 2 * x, 2);
    const columns = i16x8.add(all(x), i16x8(1, 2, 3, 4, 5, 6, 7, 8));
    for (let y = 0; y < size; y++) {
      const across = blend(all(at(border, -y - 1)), right, columns, log2Size);
      const down = blend(top, bottom, all(y + 1), log2Size);
      v128.store(BLOCK + y * ROW + 2 * x, rounded(i16x8.add(across, down), log2Size + 1));
    }
  }
}

function drawFlat(log2Size: i32, softEdges: bool): void {
  const size = 1 << log2Size;
  let sum = size;
  for (let index = 1; index <= size; index++) sum += at(BORDER, index) + at(BORDER, -index);
  const mean = sum >> (log2Size + 1);
  for (let y = 0; y < size; y++) for (let x = 0; x < size; x += 8) v128.store(BLOCK + y * ROW + 2 * x, all(mean));
  if (!softEdges) return;
  for (let index = 1; index < size; index++) {
    store<i16>(BLOCK + 2 * index, (at(BORDER, index + 1) + 3 * mean + 2) >> 2);
    store<i16>(BLOCK + index * ROW, (at(BORDER, -index - 1) + 3 * mean + 2) >> 2);
  }
  store<i16>(BLOCK, (at(BORDER, 1) + at(BORDER, -1) + 2 * mean + 2) >> 2);
}

function drawAngular(block: usize, border: usize, size: i32, slant: i32, softEdges: bool): void {
  const steepness: i32 = load<u8>(ANGLES + abs(slant));
  const angle = slant < 0 ? -steepness : steepness;
  if (angle < 0) {
    // The other side is projected onto this one's line.
    const inverse = (8192 + steepness / 2) / steepness;
    for (let index = 1; index < -((size * angle) >> 5); index++)
      store<i16>(border - 2 * index, at(border, -((index * inverse + 128) >> 8)));
  }
  for (let y = 0; y < size; y++) {
    const shift = (y + 1) * angle;
    const from = border + 2 * (shift >> 5) + 2;
    const share = all(shift & 31);
    for (let x = 0; x < 2 * size; x += 16)
      v128.store(block + y * ROW + x, rounded(blend(v128.load(from + x), v128.load(from + x, 2), share, 5), 5));
  }
  if (angle || !softEdges) return;
  for (let y = 0; y < size; y++)
    store<i16>(block + y * ROW, max(0, min(255, at(border, 1) + ((at(border, -y - 1) - at(border, 0)) >> 1))));
}

/** Four samples of each, in turn. */
function twoRows(from: usize): v128 {
  return i16x8.shuffle(v128.load64_zero(from), v128.load64_zero(from, ROW), 0, 8, 1, 9, 2, 10, 3, 11);
}

function transpose(size: i32): void {
  for (let y = 0; y < size; y += 4) {
    for (let x = 0; x < size; x += 4) {
      const from = TRANSPOSED + x * ROW + 2 * y;
      const to = BLOCK + y * ROW + 2 * x;
      const first = twoRows(from);
      const second = twoRows(from + 2 * ROW);
      const upper = i32x4.shuffle(first, second, 0, 4, 1, 5);
      const lower = i32x4.shuffle(first, second, 2, 6, 3, 7);
      v128.store64_lane(to, upper, 0);
      v128.store64_lane(to + ROW, upper, 1);
      v128.store64_lane(to + 2 * ROW, lower, 0);
      v128.store64_lane(to + 3 * ROW, lower, 1);
    }
  }
}
