import { BLOCK, ROW } from './block';
import { height, width } from './settings';

/** No level of the standard allows a longer side. */
export const MOST_SIDE = 16896;

/** For each plane, and each four of its rows, how far right they are decoded; then how far down each four columns are. As u16. */
const PROGRESS = memory.data(3 * MOST_SIDE, 16);

let first: usize = 0;

/** Y, Cb and Cr lie one after another from here. */
export function startPlanes(at: usize): void {
  first = at;
}

export function strideOf(plane: i32): i32 {
  return width >> i32(plane > 0);
}

export function sampleAt(plane: i32, x: i32, y: i32): usize {
  return first + (plane ? (3 + plane) * ((width * height) >> 2) : 0) + y * strideOf(plane) + x;
}

function progressOfRow(plane: i32, y: i32): usize {
  return PROGRESS + plane * MOST_SIDE + 2 * (y >> 2);
}

function progressOfColumn(plane: i32, x: i32): usize {
  return progressOfRow(plane, x) + MOST_SIDE / 2;
}

/** How many samples from x on are decoded in the row above y. */
export function decodedAbove(plane: i32, x: i32, y: i32): i32 {
  return y ? <i32>load<u16>(progressOfRow(plane, y - 1)) - x : 0;
}

/** How many samples from y on are decoded in the column left of x. */
export function decodedLeft(plane: i32, x: i32, y: i32): i32 {
  return x ? <i32>load<u16>(progressOfColumn(plane, x - 1)) - y : 0;
}

/** Writes the block in hand to its place. */
export function putBlock(plane: i32, x: i32, y: i32, size: i32): void {
  const stride = strideOf(plane);
  for (let from = BLOCK, to = sampleAt(plane, x, y); from < BLOCK + size * ROW; from += ROW, to += stride) {
    const bytes = i8x16.narrow_i16x8_u(v128.load(from), v128.load(from, 16));
    if (size == 4) v128.store32_lane(to, bytes, 0);
    else if (size == 8) v128.store64_lane(to, bytes, 0);
    else v128.store(to, bytes);
    if (size == 32) v128.store(to, i8x16.narrow_i16x8_u(v128.load(from, 32), v128.load(from, 48)), 16);
  }
  for (let along = 0; along < size; along += 4) {
    store<u16>(progressOfRow(plane, y + along), x + size);
    store<u16>(progressOfColumn(plane, x + along), y + size);
  }
}
