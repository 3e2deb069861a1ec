/** One channel of a picture that has been squashed to a square. */
export interface Plane {
  side: number;
  values: Float32Array;
}

/** Where one picture lies in another, in shares of the other's sides: its size, and its centre's offset. */
export type Placement = [width: number, x: number, height: number, y: number];

const STEPS = 12;
/** In pixels. */
const SETTLED = 0.03;

export function halved({ side, values }: Plane): Plane {
  const half = side / 2;
  const smaller = new Float32Array(half * half);
  for (let y = 0; y < side; y++)
    for (let x = 0; x < side; x++) smaller[(y >> 1) * half + (x >> 1)]! += values[y * side + x]! / 4;
  return { side: half, values: smaller };
}

/** The part of a plane that a placement covers, at the plane's size. It is NaN beyond the edges. */
export function cutOut({ side, values }: Plane, [width, offsetX, height, offsetY]: Placement): Float32Array {
  const part = new Float32Array(side * side).fill(NaN);
  const middle = (side - 1) / 2;
  for (let y = 0; y < side; y++) {
    const fromY = middle + (y - middle) * height + offsetY * side;
    for (let x = 0; x < side; x++) {
      const fromX = middle + (x - middle) * width + offsetX * side;
      if (!(fromX >= 0 && fromY >= 0 && fromX < side - 1 && fromY < side - 1)) continue;
      const at = (fromY | 0) * side + (fromX | 0);
      const right = fromX - (fromX | 0);
      const above = values[at]! + right * (values[at + 1]! - values[at]!);
      const below = values[at + side]! + right * (values[at + side + 1]! - values[at + side]!);
      part[y * side + x] = above + (fromY - (fromY | 0)) * (below - above);
    }
  }
  return part;
}

/** Moves and stretches a placement until `part` fits that much of `whole` best (Lucas and Kanade, 1981). */
export function align(whole: Plane, part: Plane, start: Placement): Placement {
  let placement = start;
  for (let step = 0; step < STEPS; step++) {
    const change = correction(cutOut(whole, placement), part);
    placement = placement.map((value, at) => value + change[at]!) as Placement;
    if (change.every((value) => Math.abs(value) * part.side < SETTLED)) break;
  }
  return placement;
}

/** One step of Gauss-Newton. */
function correction(cut: Float32Array, { side, values }: Plane): Float64Array {
  const [normal, target, slopes] = [new Float64Array(16), new Float64Array(4), new Float64Array(4)];
  const middle = (side - 1) / 2;
  for (let y = 1; y < side - 1; y++) {
    for (let x = 1; x < side - 1; x++) {
      const at = y * side + x;
      const error = values[at]! - cut[at]!;
      if (Number.isNaN(error)) continue;
      const across = (values[at + 1]! - values[at - 1]!) / 2;
      const down = (values[at + side]! - values[at - side]!) / 2;
      slopes[0] = across * (x - middle);
      slopes[1] = across * side;
      slopes[2] = down * (y - middle);
      slopes[3] = down * side;
      for (let i = 0; i < 4; i++) {
        target[i]! += slopes[i]! * error;
        for (let j = 0; j < 4; j++) normal[4 * i + j]! += slopes[i]! * slopes[j]!;
      }
    }
  }
  return solve(normal, target);
}

/** By Gauss-Seidel. Where a picture is flat, the 1 leaves the placement as it is. */
function solve(normal: Float64Array, target: Float64Array): Float64Array {
  const solution = new Float64Array(4);
  for (let turn = 0; turn < 64; turn++) {
    const i = turn % 4;
    let left = target[i]!;
    for (let j = 0; j < 4; j++) left -= normal[4 * i + j]! * solution[j]!;
    solution[i]! += left / (normal[5 * i]! + 1);
  }
  return solution;
}
