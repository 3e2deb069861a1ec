import sharp from 'sharp';
import { expect, test } from 'vitest';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';
import { clap, heicFile, iccBox, imir, irot, nclx } from '../support/heic-files.ts';
import { corners, expectColour, expectToShow, ORIENTATIONS, plain, sizeOf, stored } from '../support/pictures.ts';

const IN_CONTAINER = {
  1: [irot(0)],
  2: [imir(1)],
  3: [irot(2)],
  4: [imir(0)],
  5: [irot(3), imir(1)],
  6: [irot(3)],
  7: [irot(3), imir(0)],
  8: [irot(1)],
};
const WAYS = {
  'its container': (orientation) => ({ properties: IN_CONTAINER[orientation] }),
  'its EXIF': (orientation) => ({ exif: { 0x112: orientation } }),
  both: (orientation) => ({ properties: IN_CONTAINER[orientation], exif: { 0x112: orientation } }),
};
const png = (colour, width, height) => plain(colour, width, height).png().toBuffer();

test.for(Object.keys(WAYS))('a HEIC with its orientation in %s is upright, whole or in tiles', async (way) => {
  const upright = await corners(160, 96);
  for (const orientation of ORIENTATIONS) {
    // These tiles are oblong, and stick out on both sides.
    for (const tile of [undefined, [64, 128]]) {
      const file = await heicFile(await stored(upright, orientation).toBuffer(), { tile, ...WAYS[way](orientation) });
      expect(await decodePicture(file)).toMatchObject({ format: 'heic', width: 160, height: 96 });
      await expectToShow(file, upright);
    }
  }
});

test('a HEIC whose pixels were turned by a converter that kept the EXIF is not turned again', async () => {
  const upright = await corners(96, 160);
  await expectToShow(await heicFile(upright, { exif: { 0x112: 6, 0x8769: { 0xa002: 4032, 0xa003: 3024 } } }), upright);
});

test.for([[undefined], [[64, 64]]])('a HEIC is cropped as its container says (tiles: %s)', async ([tile]) => {
  const upright = await corners(80, 120);
  const framed = await sharp(await stored(upright, 6).toBuffer())
    .extend({ left: 20, right: 20, top: 8, bottom: 8 })
    .toBuffer();
  const file = await heicFile(framed, { tile, properties: [clap(120, 80), irot(3)] });
  expect(await decodePicture(file)).toMatchObject({ width: 80, height: 120 });
  await expectToShow(file, upright);
});

test("a HEIC's thumbnail is indexed only if it is large enough, and of the same shape and turn", async () => {
  const [red, blue] = [
    [200, 0, 0],
    [0, 0, 200],
  ];
  const picture = await png('#c80000', 640, 512);
  const withThumbnail = async (width, height, more) =>
    heicFile(picture, { thumbnail: await png('#0000c8', width, height), ...more });
  const fitting = await withThumbnail(480, 384);
  await expectColour(fitting, blue);
  expect(await decodePicture(fitting)).toMatchObject({ width: 640, height: 512 });
  await expectColour(await renderJpeg(fitting, 2560), red);
  await expectColour(await withThumbnail(320, 256), red);
  await expectColour(await withThumbnail(320, 320), red);
  await expectColour(await withThumbnail(480, 384, { properties: [irot(2)], thumbnailProperties: [] }), red);
});

test('Display P3 comes out the same from a profile and from code points', async () => {
  const inP3 = await plain('#28b450', 64, 64).withIccProfile('p3').png().toBuffer();
  await expectColour(await heicFile(inP3, { properties: [iccBox((await sharp(inP3).metadata()).icc)] }), [40, 180, 80]);
  await expectColour(await heicFile(inP3, { properties: [nclx(12, 13)] }), [40, 180, 80]);
  await expectColour(await sharp(inP3).keepIccProfile().avif({ lossless: true }).toBuffer(), [40, 180, 80]);
});

// ITU-R BT.2408 puts an 18% grey card at 38% of the signal in both. In sRGB that much of its white is 100.
test.for([
  ['PQ', 16],
  ['HLG', 18],
])('a grey card in %s is as bright as in an ordinary picture', async ([, transfer]) => {
  await expectColour(
    await heicFile(await png('#616161', 64, 64), { properties: [nclx(9, transfer)] }),
    [100, 100, 100],
  );
});

test('an AVIF is upright, and its transparency is on white', async () => {
  const upright = await corners(160, 96);
  for (const orientation of ORIENTATIONS) {
    await expectToShow(
      await stored(upright, orientation).withMetadata({ orientation }).avif({ effort: 0, quality: 90 }).toBuffer(),
      upright,
    );
  }
  await expectColour(await plain('#c8000000', 64, 48, 4).avif({ effort: 0 }).toBuffer(), [255, 255, 255]);
});

test('a HEIC is shrunk for showing, and never enlarged', async () => {
  const file = await heicFile(await corners(300, 200), { tile: [128, 128] });
  expect(await sizeOf(renderJpeg(file, 150))).toEqual([150, 100]);
  expect(await sizeOf(renderJpeg(file, 2560))).toEqual([300, 200]);
});

test('a HEIC that is cut short or too large is refused', async () => {
  const picture = await corners(256, 256);
  const file = await heicFile(picture);
  await expect(decodePicture(file.subarray(0, -100))).rejects.toThrow(/damaged or incomplete/);
  await expect(decodePicture(file.subarray(0, 100))).rejects.toThrow(/damaged or incomplete/);
  const huge = await heicFile(picture, { tile: [512, 512], size: { width: 32_000, height: 32_000 } });
  await expect(decodePicture(huge)).rejects.toThrow(/1,000 megapixels/);
});
