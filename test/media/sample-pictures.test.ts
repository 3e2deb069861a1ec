import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';
import { shared } from '../support/files.ts';
import { expectColour, expectToShow, sizeOf } from '../support/pictures.ts';

const folder = shared('data', 'camera-samples');
const sample = (name) => join(folder, name);

describe.skipIf(!existsSync(folder))('real files, from ../shared/data/camera-samples', () => {
  test('every picture decodes, and every RAW stub says that it holds none', async () => {
    const names = readdirSync(folder, { recursive: true }).filter((name) =>
      /\.(jpg|png|tiff?|hei[cf]|avif|jxl|dng|cr[23]|nef|raf|rw2)$/i.test(name),
    );
    expect(names.length).toBeGreaterThan(100);
    for (const name of names) {
      if (name.includes('stubs')) await expect(decodePicture(sample(name)), name).rejects.toThrow(/holds no picture/);
      else expect((await decodePicture(sample(name))).squashed(8).length, name).toBe(8 * 8 * 3);
    }
  });

  test.for([
    ['photoprism/examples/iphone_7.heic', 3024, 4032],
    ['photoprism/examples/iphone_15_pro.heic', 3024, 4032],
    ['pigallery2/orientation/IMG_0307.HEIC', 4284, 5712],
    ['pigallery2/live_photo/IMG_7943.HEIC', 100, 133],
    ['pigallery2/image_formats/test.dng', 382, 510],
    ['photoprism/examples/canon_eos_6d.dng', 1224, 816],
  ])('%s is upright at its full size', async ([name, width, height]) => {
    expect(await decodePicture(sample(name))).toMatchObject({ width, height });
  });

  test.for(['photoprism/examples/iphone_15_pro.heic', 'pigallery2/orientation/IMG_0307.HEIC'])(
    'the thumbnail in %s shows what its tiles do',
    async (name) => {
      await expectToShow(await renderJpeg(sample(name), 1000), sample(name));
    },
  );

  test('a lossy DNG is developed where its preview is too small', async () => {
    expect(await sizeOf(renderJpeg(sample('photoprism/examples/canon_eos_6d.dng'), 2560))).toEqual([1224, 816]);
  });

  // It holds (131, 141, 192). The colour expected is worked out from ProPhoto's primaries and its gamma of 1.8.
  test('ProPhoto comes out in sRGB', () => expectColour(sample('sharp/prophoto.png'), [117, 160, 210]));
});
