import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { toPixels } from '../../src-main/media/pictures/pixels.ts';
import { squash } from '../../src-main/media/pictures/squash.ts';
import { draw } from '../support/files.ts';

test("a squashed picture is what sharp's cubic gives, but for rounding", async () => {
  const image = sharp(await draw('dog')).removeAlpha();
  const pixels = await toPixels(image.resize(427, 320, { fit: 'fill' }));
  const expected = await sharp(pixels.data, { raw: pixels })
    .resize(224, 224, { fit: 'fill', kernel: 'cubic' })
    .raw()
    .toBuffer();
  const error = squash(pixels, 224).reduce((sum, value, at) => sum + Math.abs(value - expected[at]), 0);
  expect(error / expected.length).toBeLessThan(0.25);
});

test('a plain colour stays exactly as it is, from any size to any other', () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 400 }));
  const colour = Buffer.from([255, 0, 77]);
  const stays = fc.property(side, side, side, (width, height, to) => {
    const squashed = squash({ data: Buffer.alloc(3 * width * height, colour), width, height, channels: 3 }, to);
    return Buffer.alloc(3 * to * to, colour).equals(squashed);
  });
  fc.assert(stays, { seed: 1 });
});
