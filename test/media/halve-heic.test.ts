import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openBytes } from '../../src-main/media/byte-source.ts';
import { renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';
import { halved } from '../../src-main/media/pictures/heif/halve-heic.ts';
import { UnusualHevc } from '../../src-main/media/pictures/heif/hevc-headers.ts';
import { HeicFile } from '../../src-main/media/pictures/heif/libheif.ts';
import { shared } from '../support/files.ts';
import { expectToShow } from '../support/pictures.ts';

/** One drawing of 202 × 138 pixels, encoded by x265 with different tools. */
const drawn = (name) => readFileSync(new URL(`hevc/${name}.heic`, import.meta.url));
const PLAIN = ['usual', 'small-blocks', 'scaling-lists'];

function tileOf(image, column = 0, row = 0) {
  let tile;
  image.withTile(column, row, ({ data, width, height }, stride) => {
    const copy = data.slice(0, height * stride);
    tile = { width, height, at: (x, y) => copy[y * stride + x] };
  });
  return tile;
}

/** A wrong sample would spread through all that is predicted from it, so rounding alone must explain any difference. */
function expectAsLibheif(file, column, row) {
  const image = new HeicFile(file).primary();
  const [whole, half] = [image, halved(image, openBytes(file))].map((each) => tileOf(each, column, row));
  expect([half.width, half.height]).toEqual([whole.width / 2, whole.height / 2]);
  let [worst, compared] = [0, 0];
  for (let y = 0; y < half.height; y++) {
    for (let x = 0; x < 3 * half.width; x++) {
      const four = [0, 1, 2, 3].map((at) => whole.at(2 * x - (x % 3) + 3 * (at % 2), 2 * y + (at >> 1)));
      if (four.includes(0) || four.includes(255)) continue;
      worst = Math.max(worst, Math.abs(half.at(x, y) - four.reduce((a, b) => a + b) / 4));
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(half.width * half.height);
  expect(worst).toBeLessThan(2);
}

test.for(PLAIN)('a HEIC (%s) is halved as libheif decodes it', (name) => expectAsLibheif(drawn(name)));

const samples = shared('data', 'camera-samples');

test
  .skipIf(!existsSync(samples))
  .for([
    'photoprism/examples/iphone_7.heic',
    'photoprism/examples/iphone_15_pro.heic',
    'pigallery2/orientation/IMG_0307.HEIC',
  ])('%s, from ../shared/data, is halved as libheif decodes it', (name) =>
  expectAsLibheif(readFileSync(`${samples}/${name}`), 3, 2),
);

test('a kind of HEVC that the quick decoder lacks is left to libheif', async () => {
  const file = drawn('444');
  expect(() => tileOf(halved(new HeicFile(file).primary(), openBytes(file)))).toThrow(UnusualHevc);
  await expectToShow(await renderJpeg(file, 50), await renderJpeg(drawn('usual'), 50), 5);
});

test.for(PLAIN)('damage to a HEIC (%s) ends in a picture, or is left to libheif', (name) => {
  const file = drawn(name);
  const image = new HeicFile(file).primary();
  const settingsAt = file.indexOf('hvcC') + 4;
  const place = fc.oneof(
    fc.integer({ min: settingsAt, max: settingsAt + 110 }),
    fc.integer({ min: file.indexOf('mdat') + 4, max: file.length - 1 }),
  );
  const survives = fc.property(fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }), (changes) => {
    const copy = Buffer.from(file);
    for (const [at, byte] of changes) copy[at] = byte;
    try {
      return tileOf(halved(image, openBytes(copy))).width === 101;
    } catch (error) {
      return error instanceof UnusualHevc || error instanceof RangeError;
    }
  });
  fc.assert(survives, { seed: 1, numRuns: 200 });
});
