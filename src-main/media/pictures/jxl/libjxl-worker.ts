import { parentPort, workerData } from 'node:worker_threads';
import startDecoder from '@jsquash/jxl/codec/dec/jxl_dec.js';
import type { Size } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { wasmOptions } from '../wasm-module.ts';

interface Decoder {
  /** RGBA in sRGB, upright. */
  decode: (file: Uint8Array) => (Size & { data: Uint8ClampedArray<ArrayBuffer> }) | null;
}

const start = startDecoder as unknown as (options: object) => Promise<Decoder>;
const picture = (await start(wasmOptions('@jsquash/jxl/codec/dec/jxl_dec.wasm'))).decode(workerData as Uint8Array);
if (!picture) throw new Error('its JPEG XL data cannot be decoded');

const { width, height, data } = picture;
parentPort!.postMessage({ width, height, channels: 4, data: new Uint8Array(data.buffer) } satisfies Pixels, [
  data.buffer,
]);
