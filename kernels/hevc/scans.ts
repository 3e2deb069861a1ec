// 6.5.3 to 6.5.5: the orders in which a square's places are visited. A place is `8 × y + x`.

export const DIAGONAL = 0;
export const HORIZONTAL = 1;
export const VERTICAL = 2;

/** A scan is 64 bytes that give the place at each step, and 64 that give the step at each place. */
const SCANS = memory.data(4 * 3 * 128);

export function scanOf(log2Side: i32, order: i32): usize {
  return SCANS + 128 * (3 * log2Side + order);
}

export function placeAt(scan: usize, step: i32): i32 {
  return load<u8>(scan + step);
}

export function stepAt(scan: usize, x: i32, y: i32): i32 {
  return load<u8>(scan + 8 * y + x, 64);
}

function visit(scan: usize, step: i32, x: i32, y: i32): void {
  store<u8>(scan + step, 8 * y + x);
  store<u8>(scan + 8 * y + x, step, 64);
}

for (let log2Side = 0; log2Side < 4; log2Side++) {
  const side = 1 << log2Side;
  for (let sum = 0, step = 0; sum < 2 * side; sum++) {
    for (let x = max(0, sum - side + 1); x <= min(sum, side - 1); x++) {
      const y = sum - x;
      visit(scanOf(log2Side, DIAGONAL), step++, x, y);
      visit(scanOf(log2Side, HORIZONTAL), y * side + x, x, y);
      visit(scanOf(log2Side, VERTICAL), x * side + y, x, y);
    }
  }
}
