import startDecoder from '@jsquash/jxl/codec/dec/jxl_dec.js';
import { openBytes } from '../byte-source.ts';
import { boxesIn } from '../containers/boxes.ts';
import type { Demand, Opened, Size } from './geometry.ts';
import { fromPixels, refuseIfHuge, resized } from './pixels.ts';
import { wasmOptions } from './wasm-module.ts';

/** The decoder holds the whole picture as floats, in a memory of at most 2 GB. */
const MOST_PIXELS = 64_000_000;
const SIDE_BITS = [9, 13, 18, 30];
/** Width and height, by the header's code for a common shape. */
const SHAPES = [undefined, [1, 1], [12, 10], [4, 3], [3, 2], [16, 9], [5, 4], [2, 1]] as const;

interface Decoder {
  /** RGBA in sRGB, upright. */
  decode: (file: Uint8Array) => (Size & { data: Uint8ClampedArray }) | null;
}

export async function openJxl(file: Buffer, demand: Demand): Promise<Opened> {
  refuseIfHuge(statedSize(file), MOST_PIXELS, ' in JPEG XL');
  const start = startDecoder as unknown as (options: object) => Promise<Decoder>;
  const picture = (await start(wasmOptions('@jsquash/jxl/codec/dec/jxl_dec.wasm'))).decode(file);
  if (!picture) throw new Error('its JPEG XL data cannot be decoded');
  const size = { width: picture.width, height: picture.height };
  const image = fromPixels({ ...size, data: new Uint8Array(picture.data.buffer), channels: 4 });
  return { size, decoded: size, image: resized(image, demand.shrink(size)) };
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
