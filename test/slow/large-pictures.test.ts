import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { draw, temporaryFolder } from '../support/files.ts';
import { heicFile, irot } from '../support/heic-files.ts';
import { sensorDng } from '../support/raw-files.ts';

const MEASURER = fileURLToPath(new URL('../support/measure-decoding.ts', import.meta.url));
const drawing = await draw('guitar');
const enlarged = (width, height) => sharp(drawing).resize(width, height, { fit: 'fill', kernel: 'nearest' });

async function measure(content, times = 1) {
  const path = join(temporaryFolder(), 'picture');
  writeFileSync(path, await content);
  const output = execFileSync(process.execPath, [MEASURER, path, String(times)]);
  rmSync(path);
  return JSON.parse(output);
}

const SCAN = [22_000, 16_640];
const PHONE = [16_320, 12_240];
const tiledHeic = async () =>
  heicFile(await enlarged(512, 512).toBuffer(), {
    tile: [512, 512],
    size: { width: PHONE[1], height: PHONE[0] },
    properties: [irot(3)],
  });

describe.skipIf(process.platform !== 'linux')('peak memory, as Linux counts it', () => {
  test.for([
    ['a 366-megapixel TIFF', 400, SCAN, (image) => image.tiff({ compression: 'lzw' }).toBuffer()],
    [
      'a 366-megapixel TIFF in one strip',
      400,
      SCAN,
      (image) => image.tiff({ compression: 'lzw', tileHeight: SCAN[1] }).toBuffer(),
    ],
    ['a 366-megapixel PNG', 400, SCAN, (image) => image.png({ compressionLevel: 1 }).toBuffer()],
    ['a 200-megapixel JPEG', 200, PHONE, (image) => image.jpeg({ optimiseCoding: false }).toBuffer()],
    ['a 200-megapixel progressive JPEG', 800, PHONE, (image) => image.jpeg({ progressive: true }).toBuffer()],
    ['a 200-megapixel HEIC', 600, PHONE, tiledHeic],
    ['a 790 × 36,861 strip', 200, [790, 36_861], (image) => image.png().toBuffer()],
  ])('%s is decoded in under %i MB', async ([, megabytes, [width, height], write]) => {
    const measured = await measure(write(enlarged(width, height)));
    expect(measured).toMatchObject({ width, height });
    expect(measured.peakMegabytes).toBeLessThan(megabytes);
  });

  test.for([
    ['DNG', sensorDng],
    ['HEIC', heicFile],
  ])('one %s after another leaves nothing behind', async ([, write]) => {
    const file = await write(await enlarged(3072, 2048).toBuffer());
    const [few, many] = [await measure(file, 5), await measure(file, 25)];
    expect(many.peakMegabytes - few.peakMegabytes).toBeLessThan(250);
  });
});
