import sharp from 'sharp';
import { expect } from 'vitest';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';

export const ORIENTATIONS = [1, 2, 3, 4, 5, 6, 7, 8];

// What a camera stores for each EXIF orientation, made from the upright picture. sharp mirrors before it rotates.
const STORED = {
  1: (image) => image,
  2: (image) => image.flop(),
  3: (image) => image.rotate(180),
  4: (image) => image.flip(),
  5: (image) => image.flop().rotate(270),
  6: (image) => image.rotate(270),
  7: (image) => image.flop().rotate(90),
  8: (image) => image.rotate(90),
};

export const stored = (upright, orientation) => STORED[orientation](sharp(upright));

export const plain = (background, width = 64, height = 48, channels = 3) =>
  sharp({ create: { width, height, channels, background } });

const meanDifference = (a, b) => a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;

/** A PNG with a different colour in each corner, so that every turn and mirroring shows. */
export const corners = (width, height) =>
  sharp(Buffer.from([220, 30, 30, 30, 160, 60, 30, 60, 200, 255, 255, 255]), {
    raw: { width: 2, height: 2, channels: 3 },
  })
    .resize(width, height, { fit: 'fill', kernel: 'nearest' })
    .png()
    .toBuffer();

const glance = async (picture) => (await decodePicture(picture)).squashed(32);

/** Checks that a file is indexed, and is shown, as the given picture. */
export async function expectToShow(file, upright, tolerance = 3) {
  const expected = await glance(upright);
  expect(meanDifference(await glance(file), expected)).toBeLessThan(tolerance);
  expect(meanDifference(await glance(await renderJpeg(file, 500)), expected)).toBeLessThan(tolerance);
}

export const meanColour = async (file) => [...(await decodePicture(file)).squashed(1)];

export async function expectColour(file, colour, tolerance = 3) {
  const found = await meanColour(file);
  expect(meanDifference(found, colour), `${found} for ${colour}`).toBeLessThan(tolerance);
}

export async function sizeOf(jpeg) {
  const { width, height } = await sharp(await jpeg).metadata();
  return [width, height];
}
