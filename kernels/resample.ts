// Resizes RGB pixels with the Catmull-Rom cubic, widened when shrinking, as Pillow's BICUBIC is.

/** All memory from here on is the caller's. Each picture that it lays there needs 8 bytes to spare after it. */
export const FREE = __heap_base;

const WEIGHT_BITS = 14;

function cubic(distance: f64): f64 {
  const x = abs(distance);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

/**
 * Gives a picture a new height, and writes it transposed, so that a second call does its width and turns it back.
 * `scratch` needs 2 bytes for each row and 3 for each column, and 8 to spare.
 */
export function resampleAndTranspose(from: usize, width: i32, height: i32, to: usize, rows: i32, scratch: usize): void {
  const scale = <f64>height / rows;
  const spread = max(1, scale);
  const line = scratch + 2 * height;
  for (let row = 0; row < rows; row++) {
    const centre = (row + 0.5) * scale - 0.5;
    const first = max(0, <i32>ceil(centre - 2 * spread));
    const taps = min(height - 1, <i32>floor(centre + 2 * spread)) - first + 1;
    weigh(scratch, taps, first - centre, spread);
    mixRows(from + 3 * width * first, 3 * width, scratch, taps, line);
    for (let x = 0; x < width; x++) {
      const pixel = to + 3 * (x * rows + row);
      store<u16>(pixel, load<u16>(line + 3 * x));
      store<u8>(pixel, load<u8>(line + 3 * x, 2), 2);
    }
  }
}

/** It is their running sum that is rounded, so that the weights add up to exactly one. */
function weigh(weights: usize, taps: i32, firstDistance: f64, spread: f64): void {
  let total: f64 = 0;
  for (let tap = 0; tap < taps; tap++) total += cubic((firstDistance + tap) / spread);
  let sum: f64 = 0;
  for (let tap = 0, given = 0; tap < taps; tap++) {
    sum += cubic((firstDistance + tap) / spread);
    const due = <i32>nearest((sum / total) * <f64>(1 << WEIGHT_BITS));
    store<i16>(weights + 2 * tap, due - given);
    given = due;
  }
}

function mixRows(from: usize, rowBytes: i32, weights: usize, taps: i32, to: usize): void {
  for (let x = 0; x < rowBytes; x += 8) {
    let low = i32x4.splat(1 << (WEIGHT_BITS - 1));
    let high = low;
    for (let tap = 0, at = from + x; tap < taps; tap++, at += rowBytes) {
      const samples = v128.load8x8_u(at);
      const weight = v128.load16_splat(weights + 2 * tap);
      low = i32x4.add(low, i32x4.dot_i16x8_s(i32x4.extend_low_i16x8_u(samples), weight));
      high = i32x4.add(high, i32x4.dot_i16x8_s(i32x4.extend_high_i16x8_u(samples), weight));
    }
    const mixed = i16x8.narrow_i32x4_s(i32x4.shr_s(low, WEIGHT_BITS), i32x4.shr_s(high, WEIGHT_BITS));
    v128.store64_lane(to + x, i8x16.narrow_i16x8_u(mixed, mixed), 0);
  }
}
