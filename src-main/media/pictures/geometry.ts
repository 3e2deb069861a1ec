import type { Sharp } from 'sharp';

export interface Size {
  width: number;
  height: number;
}

/** How much of a picture a caller wants. */
export interface Demand {
  /** The size to shrink to. It treats width and height alike, so it may be asked before a picture is turned. */
  shrink: (size: Size) => Size;
  /** The least share of that size at which a preview inside the file will do instead. */
  least: number;
}

/** A picture that is ready to be drawn. */
export interface Opened {
  /** Of the original, upright. */
  size: Size;
  /** Of what was decoded, upright. A preview may be smaller than the original, and cropped. */
  decoded: Size;
  /** Upright, in sRGB, and shrunk as demanded. */
  image: Sharp;
}

/** Stands in for a size that is not known yet. No camera's picture is larger. */
export const UNKNOWN_SIZE: Size = { width: 30_000, height: 20_000 };

export const area = ({ width, height }: Size) => width * height;
export const longSide = ({ width, height }: Size) => Math.max(width, height);

export const scaled = ({ width, height }: Size, by: number, most = Infinity): Size => ({
  width: Math.max(1, Math.min(most, Math.round(width * by))),
  height: Math.max(1, Math.min(most, Math.round(height * by))),
});

/** Shrunk to fit a square, and never enlarged. */
export const within = (size: Size, side: number) => scaled(size, Math.min(1, side / longSide(size)));

/** By EXIF orientation: whether to mirror left and right, and then how many degrees to turn clockwise. */
const TURNS: Record<number, [boolean, number]> = {
  2: [true, 0],
  3: [false, 180],
  4: [true, 180],
  5: [true, 270],
  6: [false, 90],
  7: [true, 90],
  8: [false, 270],
};

export const orientationFor = (mirror: boolean, degrees: number) =>
  Number(Object.entries(TURNS).find(([, turn]) => turn[0] === mirror && turn[1] === degrees)?.[0] ?? 1);

export const isTurned = (orientation = 1) => orientation in TURNS;
export const isSideways = (orientation = 1) => orientation >= 5 && orientation <= 8;
export const isPortrait = ({ width, height }: Size) => height > width;

export const uprightSize = ({ width, height }: Size, orientation?: number): Size =>
  isSideways(orientation) ? { width: height, height: width } : { width, height };

/** Call it after `resize`, or sharp turns the picture at its full size. */
export function turnUpright(image: Sharp, orientation = 1): Sharp {
  const [mirror, degrees] = TURNS[orientation] ?? [false, 0];
  return image.flop(mirror).rotate(degrees);
}

/** The smallest preview that meets a demand in full, or else the largest, if that will do. */
export function choosePreview<Preview extends Size>(previews: Preview[], original: Size, demand: Demand) {
  const wanted = longSide(demand.shrink(original));
  const bySize = previews.toSorted((a, b) => area(a) - area(b));
  const covering = (share: number) => (preview: Size) => longSide(preview) >= wanted * share;
  return bySize.find(covering(1)) ?? bySize.findLast(covering(demand.least));
}
