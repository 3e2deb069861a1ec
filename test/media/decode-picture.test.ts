import sharp from 'sharp';
import { expect, test } from 'vitest';
import { decodePicture } from '../../src-main/media/pictures/decode-picture.ts';
import { draw } from '../support/files.ts';

const plain = (background, width = 64, height = 48, channels = 3) =>
  sharp({ create: { width, height, channels, background } });
const pixelsOf = async (image, size = 32) => (await decodePicture(await image.toBuffer())).squashed(size);
const meanDifference = (a, b) => a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;

// What a camera stores for each EXIF orientation, made from the upright picture. sharp mirrors before it rotates.
const STORED = {
  2: (image) => image.flop(),
  3: (image) => image.rotate(180),
  4: (image) => image.flip(),
  5: (image) => image.flop().rotate(270),
  6: (image) => image.rotate(270),
  7: (image) => image.flop().rotate(90),
  8: (image) => image.rotate(90),
};

test.for(Object.keys(STORED))('orientation %s comes out upright', async (orientation) => {
  const upright = await draw('guitar', { width: 900, height: 600 });
  const stored = STORED[orientation](sharp(upright)).withMetadata({ orientation: Number(orientation) });
  const decoded = await decodePicture(await stored.toBuffer());
  expect(decoded).toMatchObject({ width: 900, height: 600 });
  expect(meanDifference(await decoded.squashed(32), await pixelsOf(sharp(upright)))).toBeLessThan(2);
  const thumbnail = await sharp(await decoded.thumbnail()).metadata();
  expect([thumbnail.width, thumbnail.height, thumbnail.exif]).toEqual([480, 320, undefined]);
});

const ORANGE = { r: 200, g: 110, b: 50 };

test.for([
  ['PNG', plain(ORANGE).png(), ORANGE],
  ['WebP', plain(ORANGE).webp(), ORANGE],
  ['AVIF', plain(ORANGE).avif(), ORANGE],
  ['GIF', plain(ORANGE).gif(), ORANGE],
  ['16-bit TIFF', plain(ORANGE).toColourspace('rgb16').tiff({ compression: 'lzw' }), ORANGE],
  ['Display P3', plain(ORANGE).withIccProfile('p3').png(), ORANGE],
  ['CMYK', plain(ORANGE).withIccProfile('cmyk').jpeg(), ORANGE],
  ['greyscale', plain('#777').toColourspace('b-w').png(), { r: 119, g: 119, b: 119 }],
  ['transparent', plain({ ...ORANGE, alpha: 0 }, 64, 48, 4).png(), { r: 255, g: 255, b: 255 }],
])('a %s picture comes out in sRGB', async ([name, image, { r, g, b }]) => {
  const pixels = await pixelsOf(image, 1);
  expect(pixels.length).toBe(3);
  expect(meanDifference(pixels, [r, g, b])).toBeLessThan(name === 'CMYK' ? 12 : 3);
});

test.for([
  [1, 1],
  [30_000, 40],
  [3, 9_000],
])('a %i × %i picture gives a full square and a small thumbnail', async ([width, height]) => {
  const decoded = await decodePicture(await plain(ORANGE, width, height).png().toBuffer());
  expect((await decoded.squashed(224)).length).toBe(224 * 224 * 3);
  const thumbnail = await sharp(await decoded.thumbnail()).metadata();
  expect(Math.max(thumbnail.width, thumbnail.height)).toBeLessThanOrEqual(1280);
});

test('what cannot be decoded is refused with its cause', async () => {
  const jpeg = await draw('dog');
  await expect(decodePicture(Buffer.from('not a picture'))).rejects.toThrow(/not a picture/);
  await expect(decodePicture(jpeg.subarray(0, jpeg.length / 2))).rejects.toThrow(/damaged or incomplete/);
  const frameHeader = jpeg.indexOf(Buffer.from([0xff, 0xc0]));
  jpeg.writeUInt32BE(40_000 * 0x10001, frameHeader + 5);
  await expect(decodePicture(jpeg)).rejects.toThrow(/1,000 megapixels/);
});
