import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { LIMITS } from '../../system/limits.ts';
import { messageOf, UserError } from '../../system/user-error.ts';
import { openBytes, type PictureSource } from '../byte-source.ts';
import type { Format } from './formats.ts';
import { sniffFormat } from './sniff-format.ts';

// There is a worker a core already, and a cached file could be one that has since been edited.
sharp.concurrency(1);
sharp.cache(false);

/** Small enough that a JPEG of 12 megapixels or more is decoded at an eighth of its size. */
const SHORT_SIDE = 320;
const LONG_SIDE = 1280;
const NEUTRAL_GROUND = '#ffffff';

export type { PictureSource };

export interface DecodedPicture {
  /** Of the original, upright. */
  width: number;
  height: number;
  format: Format;
  fingerprint: string;
  /** RGB bytes, squashed to a square. */
  squashed: (size: number) => Promise<Uint8Array>;
  /** A JPEG with no metadata. */
  thumbnail: () => Promise<Uint8Array>;
}

// Cameras write many files that draw harmless warnings, so only missing pixels count as damage.
const open = (source: PictureSource) =>
  sharp(source, { autoOrient: true, failOn: 'truncated', limitInputPixels: LIMITS.picturePixels })
    .flatten({ background: NEUTRAL_GROUND })
    .toColourspace('srgb');

/** A JPEG large enough to fill a window. */
export const renderJpeg = (path: PictureSource, side: number): Promise<Uint8Array> =>
  open(path)
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .jpeg({ quality: 88 })
    .toBuffer();

/** Decodes a picture once, upright, in sRGB, and shrunk while loading. */
export async function decodePicture(source: PictureSource): Promise<DecodedPicture> {
  using bytes = openBytes(source);
  const format = sniffFormat(bytes);
  if (!format) throw new UserError(bytes.size ? 'It is not a picture that Hashlight can read.' : 'The file is empty.');
  try {
    const image = open(source);
    const { width, height } = (await image.metadata()).autoOrient;
    const scale = Math.min(1, SHORT_SIDE / Math.min(width, height));
    const scaled = (side: number, by: number) => Math.max(1, Math.min(LONG_SIDE, Math.round(side * by)));
    const { data, info } = await image
      .resize(scaled(width, scale), scaled(height, scale), { fit: 'fill' })
      .raw()
      .toBuffer({ resolveWithObject: true });

    const small = () => sharp(data, { raw: { width: info.width, height: info.height, channels: info.channels } });
    // Only a panorama is resized again: its long side was capped above, and this gives its shape back.
    const fit = Math.min(scale, LONG_SIDE / Math.max(width, height));
    return {
      width,
      height,
      format,
      fingerprint: createHash('sha256').update(`${width}x${height}`).update(data).digest('hex'),
      squashed: (size) => small().resize(size, size, { fit: 'fill', kernel: 'cubic' }).raw().toBuffer(),
      thumbnail: () => small().resize(scaled(width, fit), scaled(height, fit), { fit: 'fill' }).jpeg().toBuffer(),
    };
  } catch (error) {
    throw new UserError(explain(messageOf(error)));
  }
}

function explain(failure: string): string {
  if (/pixel limit/.test(failure)) return 'It is larger than 1,000 megapixels, the most that Hashlight reads.';
  if (/is empty/.test(failure)) return 'The file is empty.';
  if (/unsupported image format/.test(failure)) return 'It is not a JPEG, PNG, WebP, AVIF, GIF or TIFF picture.';
  if (/compression format has not been built in|HEVC/i.test(failure)) {
    return 'Hashlight cannot read HEIC pictures. Export it as a JPEG.';
  }
  return `The picture is damaged or incomplete (${failure.trim().split('\n')[0]}).`;
}
