import { readFileSync, truncateSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import encodeJxl, { init } from '@jsquash/jxl/encode.js';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';
import { UserError } from '../../src-main/system/user-error.ts';
import { box, joined, words } from '../support/containers.ts';
import { draw, temporaryFolder, write } from '../support/files.ts';
import { heicFile } from '../support/heic-files.ts';
import { corners, expectColour, expectToShow, ORIENTATIONS, plain, sizeOf, stored } from '../support/pictures.ts';
import { RAW_FILES, sensorDng, withOrientation } from '../support/raw-files.ts';

await init(
  new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve('@jsquash/jxl/codec/enc/jxl_enc.wasm'))),
);

async function jxlFile(picture) {
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return Buffer.from(await encodeJxl({ data, ...info }, { effort: 3, quality: 95 }));
}

const boxedJxl = (...boxes) => joined(box('JXL ', '\r\n\x87\n'), box('ftyp', 'jxl \0\0\0\0jxl '), boxes);

const WRITERS = {
  ...Object.fromEntries(
    ['jpeg', 'png', 'webp', 'avif', 'gif', 'tiff'].map((format) => [
      format,
      (picture) => sharp(picture).toFormat(format, { quality: 95 }).toBuffer(),
    ]),
  ),
  heic: (picture) => heicFile(picture, { tile: [64, 64] }),
  jxl: jxlFile,
  dng: sensorDng,
  nef: async (picture) => RAW_FILES.nef(await WRITERS.jpeg(picture), { width: 128, height: 96 }, 1),
};

test.for(Object.keys(WRITERS))('a %s is known by its content, whatever its name', async (format) => {
  const picture = await corners(128, 96);
  const path = write(join(temporaryFolder(), "Zoë's [2].bmp"), await WRITERS[format](picture));
  expect(await decodePicture(path)).toMatchObject({ format, width: 128, height: 96 });
  await expectToShow(path, picture, format === 'dng' ? 12 : 3);
});

test.for(ORIENTATIONS)('orientation %i comes out upright', async (orientation) => {
  const upright = await corners(900, 600);
  for (const format of ['jpeg', 'png', 'webp', 'tiff']) {
    const file = await stored(upright, orientation).withMetadata({ orientation }).toFormat(format).toBuffer();
    const decoded = await decodePicture(file);
    expect(decoded).toMatchObject({ width: 900, height: 600 });
    await expectToShow(file, upright);
    const thumbnail = await sharp(await decoded.thumbnail()).metadata();
    expect([thumbnail.width, thumbnail.height, thumbnail.exif]).toEqual([480, 320, undefined]);
  }
});

const ORANGE = { r: 200, g: 110, b: 50 };

test.for([
  ['PNG', plain(ORANGE).png(), ORANGE],
  ['WebP', plain(ORANGE).webp(), ORANGE],
  ['AVIF', plain(ORANGE).avif(), ORANGE],
  ['GIF', plain(ORANGE).gif(), ORANGE],
  ['16-bit TIFF', plain(ORANGE).toColourspace('rgb16').tiff({ compression: 'lzw' }), ORANGE],
  ['Display P3', plain(ORANGE).withIccProfile('p3').png(), ORANGE],
  ['16-bit Display P3', plain(ORANGE).toColourspace('rgb16').withIccProfile('p3').png(), ORANGE],
  ['Lab', plain(ORANGE).toColourspace('lab').tiff({ compression: 'lzw' }), ORANGE],
  ['CMYK', plain(ORANGE).withIccProfile('cmyk').jpeg(), ORANGE],
  ['greyscale', plain('#777').toColourspace('b-w').png(), { r: 119, g: 119, b: 119 }],
  ['16-bit greyscale', plain('#777').toColourspace('grey16').png(), { r: 119, g: 119, b: 119 }],
  ['transparent', plain({ ...ORANGE, alpha: 0 }, 64, 48, 4).png(), { r: 255, g: 255, b: 255 }],
])('a %s picture comes out in sRGB', async ([name, image, { r, g, b }]) => {
  await expectColour(await image.toBuffer(), [r, g, b], name === 'CMYK' ? 12 : 3);
});

test.for([
  [1, 1],
  [30_000, 40],
  [3, 9_000],
])('a %i × %i picture gives a full square and a small thumbnail', async ([width, height]) => {
  const decoded = await decodePicture(await plain(ORANGE, width, height).png().toBuffer());
  expect(decoded.squashed(224).length).toBe(224 * 224 * 3);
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

test('a JPEG XL is read in a container too, and its transparency is on white', async () => {
  const picture = await corners(300, 70);
  const bare = await jxlFile(picture);
  await expectToShow(boxedJxl(box('jxlc', bare)), picture);
  await expectToShow(
    boxedJxl(box('jxlp', words(4, 0), bare.subarray(0, 40)), box('jxlp', words(4, 2 ** 31 + 1), bare.subarray(40))),
    picture,
  );
  await expectColour(await jxlFile(await plain('#c8000000', 64, 48, 4).png().toBuffer()), [255, 255, 255]);
});

test('a file past a limit is refused from its header', async () => {
  // A height of 20,000 in 18 bits, and the code for a square.
  const squareJxl = joined('\xff\x0a', words(4, 0b100 | (19_999 << 3) | (1 << 21)).reverse());
  await expect(decodePicture(squareJxl)).rejects.toThrow(/megapixels.*JPEG XL/);
  const path = write(join(temporaryFolder(), 'sparse.jpg'), await draw('dog'));
  truncateSync(path, 4 * 2 ** 30 + 1);
  await expect(decodePicture(path)).rejects.toThrow(/4 GB/);
  await expect(decodePicture(Buffer.alloc(0))).rejects.toThrow(/empty/);
});

test("a file that cannot be read gives the system's error, and no verdict on the picture", async () => {
  const folder = temporaryFolder();
  await expect(decodePicture(join(folder, 'gone.jpg'))).rejects.toMatchObject({ code: 'ENOENT', syscall: 'open' });
  await expect(renderJpeg(join(folder, 'gone.jpg'), 100)).rejects.toMatchObject({ code: 'ENOENT' });
});

test.for(Object.keys(WRITERS))('a damaged %s decodes or is refused, in silence', async (format) => {
  const file = await WRITERS[format](await corners(128, 96));
  const printers = [
    vi.spyOn(process.stderr, 'write'),
    ...['log', 'warn', 'error'].map((name) => vi.spyOn(console, name)),
  ];
  const place = fc.nat(Math.min(file.length - 1, 700));
  const damage = fc.record({
    length: fc.option(fc.nat(file.length)),
    changes: fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 3 }),
  });
  const survives = fc.asyncProperty(damage, async ({ length, changes }) => {
    const copy = Buffer.from(file.subarray(0, length ?? undefined));
    for (const [at, byte] of changes) copy[at] = byte;
    await decodePicture(copy).catch((error) => expect(error).toBeInstanceOf(UserError));
  });
  await fc.assert(survives, { seed: 1, numRuns: 20 });
  expect(printers.flatMap((printer) => printer.mock.calls)).toEqual([]);
});

test('the fingerprint follows the pixels, and not the metadata', async () => {
  const fingerprint = async (file) => (await decodePicture(await file)).fingerprint;
  const dog = await draw('dog');
  expect(await fingerprint(withOrientation(dog, 1))).toBe(await fingerprint(dog));
  const grey = (width, height) => plain('#777', width, height).png().toBuffer();
  const different = [dog, withOrientation(dog, 3), draw('pizza'), grey(640, 480), grey(1280, 960)];
  expect(new Set(await Promise.all(different.map(fingerprint))).size).toBe(different.length);
});

test('a rendered JPEG fits the side asked for, is never enlarged, and bears no metadata', async () => {
  const file = await plain(ORANGE, 900, 600)
    .withMetadata({ orientation: 6 })
    .withIccProfile('p3')
    .withExifMerge({ IFD0: { Artist: 'A' } })
    .jpeg()
    .toBuffer();
  expect(await sizeOf(renderJpeg(file, 300))).toEqual([200, 300]);
  expect(await sizeOf(renderJpeg(file, Infinity))).toEqual([600, 900]);
  const jpeg = await renderJpeg(file, 300);
  const { exif, icc, xmp } = await sharp(jpeg).metadata();
  expect([exif, icc, xmp]).toEqual([undefined, undefined, undefined]);
  await expectColour(jpeg, Object.values(ORANGE));
});
