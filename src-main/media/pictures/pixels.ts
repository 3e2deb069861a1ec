import sharp, { type Sharp, type SharpOptions } from 'sharp';
import { LIMITS } from '../../system/limits.ts';
import { UserError } from '../../system/user-error.ts';
import type { PictureSource } from '../byte-source.ts';
import type { Size } from './geometry.ts';

// There is a worker a core already, and a cached file could be one that has since been edited.
sharp.concurrency(1);
sharp.cache(false);

const NEUTRAL_GROUND = '#ffffff';

/** Rows of bytes with no padding. Of two or four channels, the last is alpha. */
export interface Pixels extends Size {
  data: Uint8Array;
  channels: 1 | 2 | 3 | 4;
}

// Cameras write many files that draw harmless warnings, so only missing pixels count as damage.
export const fromFile = (file: PictureSource, options?: SharpOptions) =>
  sharp(file, { failOn: 'truncated', limitInputPixels: LIMITS.picturePixels, ...options });

export const fromPixels = ({ data, width, height, channels }: Pixels) =>
  fromFile(data, { raw: { width, height, channels } });

export async function toPixels(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: info.channels };
}

export const resized = (image: Sharp, { width, height }: Size) => image.resize(width, height, { fit: 'fill' });

export const opaqueSrgb = (image: Sharp) => image.flatten({ background: NEUTRAL_GROUND }).toColourspace('srgb');

export const tooManyPixels = (most: number, where = '') =>
  new UserError(
    `It is larger than ${(most / 1e6).toLocaleString('en')} megapixels, the most that Hashlight reads${where}.`,
  );
