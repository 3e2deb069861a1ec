import { UserError } from '../../../system/user-error.ts';
import { openBytes } from '../../byte-source.ts';
import { boxesIn } from '../../containers/boxes.ts';
import { area, type Demand, type Opened, type Size } from '../geometry.ts';
import { inOwnThread } from '../own-thread.ts';
import { fromPixels, type Pixels, resized, tooManyPixels } from '../pixels.ts';

/** The decoder holds the whole picture as floats, in a memory of at most 2 GB. */
const MOST_PIXELS = 64_000_000;
/** A lossless picture takes more, so above this a failure may be for want of memory. */
const PIXELS_THAT_FIT = 30_000_000;
const SIDE_BITS = [9, 13, 18, 30];
/** Width and height, by the header's code for a common shape. */
const SHAPES = [undefined, [1, 1], [12, 10], [4, 3], [3, 2], [16, 9], [5, 4], [2, 1]] as const;

export async function openJxl(file: Buffer, demand: Demand): Promise<Opened> {
  const stated = area(statedSize(file));
  if (stated > MOST_PIXELS) throw tooManyPixels(MOST_PIXELS, ' in JPEG XL');
  const pixels = await inOwnThread<Pixels>('libjxl-worker', import.meta.url, file).catch((cause: unknown) => {
    if (stated <= PIXELS_THAT_FIT) throw cause;
    throw new UserError(
      'It is a JPEG XL picture that is damaged, or too large to decode. Export it as a JPEG or a TIFF.',
      { cause },
    );
  });
  return { size: pixels, decoded: pixels, image: resized(fromPixels(pixels), demand.shrink(pixels)) };
}

/** Reads the SizeHeader, which follows the codestream's two-byte signature, lowest bit first. */
function statedSize(file: Buffer): Size {
  const box = file[0] === 0xff ? undefined : boxesIn(openBytes(file)).find(({ type }) => /^jxl[cp]$/.test(type));
  // A part of a codestream starts with its number.
  let bit = 8 * ((box?.start ?? 0) + (box?.type === 'jxlp' ? 4 : 0) + 2);
  const take = (bits: number) => {
    let value = 0;
    for (let place = 0; place < bits; place++, bit++) value |= (((file[bit >> 3] ?? 0) >> (bit & 7)) & 1) << place;
    return value;
  };
  const inEights = take(1);
  const side = () => (inEights ? 8 * (take(5) + 1) : take(SIDE_BITS[take(2)]!) + 1);
  const height = side();
  const shape = SHAPES[take(3)];
  return { width: shape ? Math.floor((height * shape[0]) / shape[1]) : side(), height };
}
