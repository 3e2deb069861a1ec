import { fromFile, resized } from '../../media/pictures/pixels.ts';
import { align, cutOut, halved, type Placement, type Plane } from './alignment.ts';

const COARSEST = 16;
/** In pixels. It takes out the detail that resampling cannot give back. */
const BLUR = 1.1;
/** Of a side. */
const [LEAST_KEPT, MOST_OVERHANG] = [0.7, 0.012];
/** The side of a patch, in pixels. */
const PATCH = 4;
/** In levels of 255: what compression does to a flat patch. */
const NOISE = 8;
const [MOST_COARSE_MISMATCH, MOST_UNEXPLAINED] = [3, 0.05];
/** A large view shows more of what resampling does to hard edges, and much more of what has moved. */
const mostMismatchAt = (side: number) => (side > 64 ? 1 : 0.7);

export interface View {
  colours: Plane[];
  /** The coarsest first. */
  greys: Plane[];
}

/** `side` is a power of two. */
export async function viewOf(jpeg: Uint8Array, side: number): Promise<View> {
  const pixels = await resized(fromFile(jpeg), { width: side, height: side })
    .blur(BLUR)
    .toColourspace('srgb')
    .raw()
    .toBuffer();
  const plane = (red: number, green: number, blue: number): Plane => {
    const values = new Float32Array(side * side);
    for (let at = 0; at < values.length; at++)
      values[at] = red * pixels[3 * at]! + green * pixels[3 * at + 1]! + blue * pixels[3 * at + 2]!;
    return { side, values };
  };
  const greys = [plane(0.299, 0.587, 0.114)];
  while (greys[0]!.side > COARSEST) greys.unshift(halved(greys[0]!));
  // JPEG keeps less of colour than of brightness.
  const colours = [plane(-0.169, -0.331, 0.5), plane(0.5, -0.419, -0.081)].map(halved);
  return { greys, colours };
}

/** Whether one is the other, or a slight crop of it, and nothing in the picture has moved. */
export function isSameView(first: View, second: View): boolean {
  let placement: Placement = [1, 0, 1, 0];
  const finest = second.greys.at(-1)!;
  const limit = mostMismatchAt(finest.side);
  const differs = (whole: Plane, part: Plane, most: number) => mismatch(cutOut(whole, placement), part) > most;
  for (const [level, part] of second.greys.entries()) {
    const whole = first.greys[level]!;
    placement = align(whole, part, placement);
    if (differs(whole, part, part === finest ? limit : MOST_COARSE_MISMATCH)) return false;
  }
  return (
    isCrop(placement) &&
    !first.colours.some((plane, at) => differs(plane, second.colours[at]!, limit)) &&
    unexplained(cutOut(first.greys.at(-1)!, placement), finest) < MOST_UNEXPLAINED
  );
}

/** One lies within the other. Two frames from a hand-held camera each show a strip that the other lacks. */
function isCrop([width, x, height, y]: Placement): boolean {
  const overhangs = [width / 2 - x, width / 2 + x, height / 2 - y, height / 2 + y].map((reach) => reach - 0.5);
  return (
    [width, height].every((size) => size > LEAST_KEPT && size < 1 / LEAST_KEPT) &&
    (overhangs.every((share) => share < MOST_OVERHANG) || overhangs.every((share) => share > -MOST_OVERHANG))
  );
}

/** The share of a plane's variance that is left. Two night skies differ by little, but have nothing in common. */
function unexplained(cut: Float32Array, { values }: Plane): number {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  let [error, variance] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(cut[at])) continue;
    error += (values[at]! - cut[at]!) ** 2;
    variance += (values[at]! - mean) ** 2;
  }
  return error / variance;
}

/** Of the patch that differs most, against its own contrast: a fine edge never comes out quite the same. */
function mismatch(cut: Float32Array, { side, values }: Plane): number {
  const patches = side / PATCH;
  const [errors, contrasts] = [new Float32Array(patches ** 2), new Float32Array(patches ** 2)];
  for (let y = 1; y < side - 1; y++) {
    for (let x = 1; x < side - 1; x++) {
      const at = y * side + x;
      if (Number.isNaN(cut[at])) continue;
      const patch = ((y / PATCH) | 0) * patches + ((x / PATCH) | 0);
      errors[patch]! += (values[at]! - cut[at]!) ** 2;
      const across = values[at + 1]! - values[at - 1]!;
      const down = values[at + side]! - values[at - side]!;
      contrasts[patch]! += (across ** 2 + down ** 2) / 4;
    }
  }
  const floor = (NOISE * PATCH) ** 2;
  return Math.sqrt(errors.reduce((worst, error, patch) => Math.max(worst, error / (floor + contrasts[patch]!)), 0));
}
