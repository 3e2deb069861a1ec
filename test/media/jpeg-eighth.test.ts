import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openBytes } from '../../src-main/media/byte-source.ts';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';
import { turnUpright } from '../../src-main/media/pictures/geometry.ts';
import { decodeEighth } from '../../src-main/media/pictures/jpeg/decode-eighth.ts';
import { openEighth } from '../../src-main/media/pictures/jpeg/open-eighth.ts';
import { readPlainScan } from '../../src-main/media/pictures/jpeg/plain-scan.ts';
import { fromFile, resized } from '../../src-main/media/pictures/pixels.ts';
import { Random } from '../../src-main/system/random.ts';
import { joined } from '../support/containers.ts';
import { shared } from '../support/files.ts';
import { jpegOfBlocks } from '../support/jpeg-files.ts';
import { corners, expectToShow, ORIENTATIONS } from '../support/pictures.ts';
import { RAW_FILES, withOrientation } from '../support/raw-files.ts';

const A_TENTH = { shrink: ({ width, height }) => ({ width: Math.floor(width / 10), height: Math.floor(height / 10) }) };

const random = new Random(1);
const SPECKS = Uint8Array.from({ length: 3 * 64 * 48 }, () => 256 * random.uniform());
const noise = (width, height) =>
  sharp(SPECKS, { raw: { width: 64, height: 48, channels: 3 } }).resize(width, height, {
    fit: 'fill',
    kernel: 'nearest',
  });

async function expectAsSharp(file, label) {
  const eighth = await openEighth(openBytes(file), A_TENTH);
  expect(eighth, label).toBeDefined();
  const image = fromFile(file, { autoOrient: true });
  const expected = await resized(image, A_TENTH.shrink((await image.metadata()).autoOrient))
    .raw()
    .toBuffer();
  const found = await turnUpright(eighth.image, eighth.orientation).raw().toBuffer();
  expect(found.equals(expected), label).toBe(true);
}

test.for([
  [1, 1],
  [2, 1],
  [1, 2],
  [2, 2],
])('%i × %i sampling gives the bytes that sharp does, at any size and with any restarts', async ([across, down]) => {
  const side = fc.integer({ min: 40, max: 150 });
  const layouts = fc.record({
    width: side,
    height: side,
    restartInterval: fc.nat(12),
    seed: fc.nat(),
    fill: fc.nat(2),
  });
  await fc.assert(
    fc.asyncProperty(layouts, (layout) => expectAsSharp(jpegOfBlocks({ ...layout, across, down }))),
    { seed: 1, numRuns: 25 },
  );
});

test.for([5, 75, 100])('quality %i gives the bytes that sharp does, with any Huffman table', async (quality) => {
  for (const chromaSubsampling of ['4:2:0', '4:4:4'])
    for (const mozjpeg of [false, true]) {
      const options = { quality, chromaSubsampling, optimiseCoding: mozjpeg, trellisQuantisation: mozjpeg };
      await expectAsSharp(await noise(901, 707).jpeg(options).toBuffer(), JSON.stringify(options));
    }
});

test('orientations and colour profiles give the bytes that sharp does', async () => {
  for (const orientation of ORIENTATIONS)
    await expectAsSharp(await noise(333, 250).withMetadata({ orientation }).withIccProfile('p3').jpeg().toBuffer());
});

const samples = shared('data', 'camera-samples');

test.skipIf(!existsSync(samples))('real files give the bytes that sharp does (../shared/data)', async () => {
  const names = readdirSync(samples, { recursive: true }).filter((name) => /\.jpg$/i.test(name));
  const plain = names.filter((name) => {
    const scan = readPlainScan(openBytes(readFileSync(join(samples, name))));
    return scan && Math.min(scan.width, scan.height) >= 40;
  });
  expect(plain.length).toBeGreaterThan(50);
  for (const name of plain) await expectAsSharp(readFileSync(join(samples, name)), name);
});

test('other kinds of JPEG, and one that is cut short, are left to sharp', async () => {
  const whole = await noise(320, 240).jpeg().toBuffer();
  const others = [
    noise(320, 240).jpeg({ progressive: true }).toBuffer(),
    noise(320, 240).toColourspace('b-w').jpeg().toBuffer(),
    noise(320, 240).toColourspace('cmyk').jpeg().toBuffer(),
    jpegOfBlocks({ width: 320, height: 240, across: 4, down: 1 }),
    joined('\xff\xd8\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0', whole.subarray(2)),
    whole.subarray(0, -2),
    joined(whole.subarray(0, -200), '\xff\xd9'),
  ];
  for (const file of others) expect(await openEighth(openBytes(await file), A_TENTH)).toBeUndefined();
});

test('any damage ends in a whole picture or none, and harms no later one', () => {
  const files = [0, 3].map((restartInterval) =>
    jpegOfBlocks({ width: 96, height: 80, across: 2, down: 2, restartInterval }),
  );
  const decode = (file) => {
    const scan = readPlainScan(openBytes(file));
    return scan && scan.width * scan.height < 1e7 ? decodeEighth(openBytes(file), scan) : undefined;
  };
  const sound = files.map(decode);
  const change = fc.tuple(fc.oneof(fc.nat(700), fc.nat()), fc.oneof(fc.nat(255), fc.constant(255)));
  const survives = fc.property(fc.nat(1), fc.array(change, { minLength: 1, maxLength: 4 }), (which, changes) => {
    const copy = Buffer.from(files[which]);
    for (const [at, byte] of changes) copy[at % copy.length] = byte;
    const pixels = decode(copy);
    if (pixels) expect(pixels.data.length).toBe(3 * pixels.width * pixels.height);
    expect(Buffer.compare(decode(files[which]).data, sound[which].data)).toBe(0);
  });
  fc.assert(survives, { seed: 1, numRuns: 500 });
});

test('a camera JPEG is known by its pixels alone, and the film behind it is not read', async () => {
  const upright = await corners(2880, 3000);
  const jpeg = await sharp(upright).jpeg().toBuffer();
  const { fingerprint } = await decodePicture(jpeg);
  const motionPhoto = openBytes(joined(withOrientation(jpeg, 1), Buffer.alloc(4e6)));
  let furthest = 0;
  const read = (offset, length) => ((furthest = Math.max(furthest, offset + length)), motionPhoto.read(offset, length));
  expect(await decodePicture({ ...motionPhoto, read })).toMatchObject({ fingerprint, width: 2880, height: 3000 });
  expect(furthest).toBeLessThan(1e6);

  // A comment after the scan is unusual, so sharp decodes this one.
  expect(await decodePicture(joined(jpeg.subarray(0, -2), '\xff\xfe\0\x02\xff\xd9'))).toMatchObject({ fingerprint });
  await expect(decodePicture(jpeg.subarray(0, jpeg.length >> 1))).rejects.toThrow(/damaged or incomplete/);

  const raw = RAW_FILES.nef(jpeg, { width: 2880, height: 3000 }, 3);
  await expectToShow(raw, await renderJpeg(withOrientation(jpeg, 3), 500));
});
