import { createHash } from 'node:crypto';
import type { Sharp } from 'sharp';
import { LIMITS } from '../../system/limits.ts';
import { UserError } from '../../system/user-error.ts';
import { type ByteSource, openBytes, type PictureSource } from '../byte-source.ts';
import { explain } from './failures.ts';
import { type Format, isRaw } from './formats.ts';
import { type Demand, longSide, type Opened, scaled, type Size, turnUpright, uprightSize, within } from './geometry.ts';
import { openEighth } from './jpeg/open-eighth.ts';
import { fromFile, fromPixels, opaqueSrgb, resized, toPixels } from './pixels.ts';
import { TOO_MANY_BYTES, whyNoPicture } from './refusals.ts';
import { sniffFormat } from './sniff-format.ts';
import { squash } from './squash.ts';

/** Of a SHA-256: 132 bits. A library keeps each twice, so all of it would add a tenth to the catalogue. */
export const FINGERPRINT_LETTERS = 22;

/** Small enough that a JPEG of 12 megapixels or more is decoded at an eighth of its size. */
const SHORT_SIDE = 320;
const LONG_SIDE = 1280;
/** A preview that is nearly as large as was asked for looks the same. */
const NEARLY = 0.9;
const LONGEST_JPEG_SIDE = 65_500;
/** sharp streams a larger file from its path. A smaller one is read here, where a drive's failure is told from damage. */
const MOST_BYTES_AT_ONCE = 64 * 2 ** 20;

export interface DecodedPicture {
  /** Of the original, upright. */
  width: number;
  height: number;
  format: Format;
  /** The SHA-256 of its size and its shrunk pixels, in hexadecimal. A change to metadata alone leaves it as it was. */
  fingerprint: string;
  /** RGB bytes, squashed to a square. */
  squashed: (size: number) => Uint8Array;
  /** A JPEG with no metadata. */
  thumbnail: () => Promise<Uint8Array>;
}

const indexScale = ({ width, height }: Size) => Math.min(1, SHORT_SIDE / Math.min(width, height));
const FOR_INDEX: Demand = {
  shrink: (size) => scaled(size, indexScale(size), LONG_SIDE),
  least: 1,
};

/** Decodes a picture once, upright, in sRGB, and shrunk while loading. */
export async function decodePicture(source: PictureSource | ByteSource): Promise<DecodedPicture> {
  const { size, decoded, format, output: pixels } = await draw(source, FOR_INDEX, toPixels);
  // Only a panorama is resized again: its long side was capped, and this gives its shape back.
  const fit = Math.min(indexScale(decoded), LONG_SIDE / longSide(decoded));
  return {
    width: size.width,
    height: size.height,
    format,
    fingerprint: createHash('sha256')
      .update(`${size.width}x${size.height}`)
      .update(pixels.data)
      .digest('base64url')
      .slice(0, FINGERPRINT_LETTERS),
    squashed: (side) => squash(pixels, side),
    // A Huffman table of its own would double the cost, to save a hundredth of the size.
    thumbnail: () => resized(fromPixels(pixels), scaled(decoded, fit)).jpeg({ optimiseCoding: false }).toBuffer(),
  };
}

/** An upright sRGB JPEG with no metadata, never larger than the original. */
export async function renderJpeg(source: PictureSource, longestSide: number): Promise<Uint8Array> {
  const demand: Demand = { shrink: (size) => within(size, Math.min(longestSide, LONGEST_JPEG_SIDE)), least: NEARLY };
  return (await draw(source, demand, (image) => image.jpeg({ quality: 88 }).toBuffer())).output;
}

/** One file after another is read into the same memory: fresh pages would cost a tenth of a camera JPEG's decoding. */
let spareRoom: Buffer | undefined;

async function draw<Output>(
  source: PictureSource | ByteSource,
  demand: Demand,
  write: (image: Sharp) => Promise<Output>,
) {
  using bytes = openBytes(source);
  const format = acceptedFormat(bytes);
  const streamed = bytes.size > MOST_BYTES_AT_ONCE && (format === 'jpeg' || !openerOf(format)) ? bytes.path : undefined;
  const room = spareRoom ?? Buffer.allocUnsafe(MOST_BYTES_AT_ONCE);
  spareRoom = undefined;
  try {
    const { size, decoded, image } =
      (await openerOf(format)?.(bytes, demand)) ??
      (await openCommon(streamed ?? bytes.read(0, bytes.size, room), format, demand));
    return { size, decoded, format, output: await write(opaqueSrgb(image)) };
  } catch (error) {
    if (streamed) readThrough(bytes);
    throw explain(error);
  } finally {
    spareRoom = room;
  }
}

function acceptedFormat(bytes: ByteSource): Format {
  if (bytes.size > LIMITS.pictureBytes) throw new UserError(TOO_MANY_BYTES);
  const format = bytes.size > 0 && sniffFormat(bytes);
  if (!format) throw new UserError(whyNoPicture(bytes.size));
  return format;
}

/** The way to open a format that sharp alone does not get right, or is slow at. The rarer are loaded when first needed. */
function openerOf(format: Format): ((bytes: ByteSource, demand: Demand) => Promise<Opened | undefined>) | undefined {
  if (format === 'jpeg') return openCameraJpeg;
  if (isRaw(format)) return async (bytes, demand) => (await import('./raw/open-raw.ts')).openRaw(bytes, format, demand);
  if (format === 'jxl')
    return async (bytes, demand) => (await import('./jxl/open-jxl.ts')).openJxl(whole(bytes), demand);
  if (format !== 'heic' && format !== 'avif') return undefined;
  return async (bytes, demand) => (await import('./heif/open-heif.ts')).openHeif(whole(bytes), demand);
}

async function openCameraJpeg(bytes: ByteSource, demand: Demand): Promise<Opened | undefined> {
  const eighth = await openEighth(bytes, demand);
  if (!eighth) return undefined;
  const size = uprightSize(eighth.stored, eighth.orientation);
  return { size, decoded: size, image: turnUpright(eighth.image, eighth.orientation) };
}

async function openCommon(file: PictureSource, format: Format, demand: Demand): Promise<Opened> {
  // libvips's own limits refuse a scan that is stored as one strip, and a PNG with a long editing history.
  const image = fromFile(file, { autoOrient: true, unlimited: format !== 'jpeg' });
  const size = (await image.metadata()).autoOrient;
  return { size, decoded: size, image: resized(image, demand.shrink(size)) };
}

const whole = (bytes: ByteSource) => bytes.read(0, bytes.size);

/** Throws the system's own error if the file cannot be read. sharp reports that as damage. */
function readThrough(bytes: ByteSource): void {
  for (let at = 0; at < bytes.size; at += MOST_BYTES_AT_ONCE) bytes.read(at, MOST_BYTES_AT_ONCE);
}
