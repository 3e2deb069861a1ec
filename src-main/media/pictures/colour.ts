import { crc32, deflateSync } from 'node:zlib';
import type { Sharp } from 'sharp';
import { fromFile, fromPixels, type Pixels } from './pixels.ts';

/** What a picture's numbers mean: an ICC profile, or two code points of ITU-T H.273, as in an `nclx` box. */
export type Colour = { icc: Uint8Array } | { primaries: number; transfer: number };

type Matrix = [number, number, number, number, number, number, number, number, number];
const SAME: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1];
/** From linear light in other primaries to linear sRGB, row by row. */
const PRIMARIES: Record<number, Matrix> = {
  9: [1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187], // BT.2020
  12: [1.2249, -0.2249, 0, -0.0421, 1.0421, 0, -0.0196, -0.0786, 1.0983], // Display P3
};

const fromSrgb = (signal: number) => (signal <= 0.04045 ? signal / 12.92 : ((signal + 0.055) / 1.055) ** 2.4);
const toSrgb = (light: number) => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);

/** In cd/m²: white paper in an HDR picture. */
const HDR_WHITE = 203;
const KNEE = 0.6;

/** Keeps shadows and mid-tones as they are, and eases everything brighter into what is left below white. */
const rollOff = (light: number) => (light <= KNEE ? light : 1 - (1 - KNEE) ** 2 / (light + 1 - 2 * KNEE));

function fromPq(signal: number): number {
  const root = signal ** (1 / 78.84375);
  const nits = 10_000 * (Math.max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125);
  return rollOff(nits / HDR_WHITE);
}

/** As on a display of 1,000 cd/m². */
function fromHlg(signal: number): number {
  const scene = signal <= 0.5 ? signal ** 2 / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return rollOff((1000 * scene ** 1.2) / HDR_WHITE);
}

/** From a signal to linear light, both from 0 to 1. Viewers show the other curves as sRGB's. */
const TRANSFERS: Record<number, (signal: number) => number> = { 8: (signal) => signal, 16: fromPq, 18: fromHlg };

const LIGHT_STEPS = 8191;
const ENCODED = Uint8Array.from({ length: LIGHT_STEPS + 1 }, (_, step) => Math.round(255 * toSrgb(step / LIGHT_STEPS)));

/** Pixels in a given colour space, as an image that comes out in sRGB. They may be overwritten. */
export async function inColour(pixels: Pixels, colour?: Colour): Promise<Sharp> {
  if (colour && 'icc' in colour) return fromFile(await pngWithProfile(pixels, colour.icc));
  if (colour && (colour.primaries in PRIMARIES || colour.transfer in TRANSFERS)) {
    convert(pixels, PRIMARIES[colour.primaries] ?? SAME, TRANSFERS[colour.transfer] ?? fromSrgb);
  }
  return fromPixels(pixels);
}

function convert({ data, channels }: Pixels, matrix: Matrix, toLight: (signal: number) => number): void {
  const light = Float32Array.from({ length: 256 }, (_, byte) => toLight(byte / 255) * LIGHT_STEPS);
  for (let at = 0; at < data.length; at += channels) {
    const red = light[data[at]!]!;
    const green = light[data[at + 1]!]!;
    const blue = light[data[at + 2]!]!;
    for (let row = 0; row < 3; row++) {
      const mixed = matrix[3 * row]! * red + matrix[3 * row + 1]! * green + matrix[3 * row + 2]! * blue;
      data[at + row] = ENCODED[Math.round(Math.max(0, Math.min(LIGHT_STEPS, mixed)))]!;
    }
  }
}

const PNG_HEADER_BYTES = 33;

// sharp takes an input profile only from inside a file.
async function pngWithProfile(pixels: Pixels, icc: Uint8Array): Promise<Buffer> {
  const png = await fromPixels(pixels).png({ compressionLevel: 0 }).toBuffer();
  const chunk = Buffer.concat([Buffer.from('\0\0\0\0iCCPicc\0\0'), deflateSync(icc), Buffer.alloc(4)]);
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, PNG_HEADER_BYTES), chunk, png.subarray(PNG_HEADER_BYTES)]);
}
