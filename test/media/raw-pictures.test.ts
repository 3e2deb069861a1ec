import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openBytes } from '../../src-main/media/byte-source.ts';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';
import { openRaw } from '../../src-main/media/pictures/raw/open-raw.ts';
import {
  corners,
  expectColour,
  expectToShow,
  meanColour,
  ORIENTATIONS,
  plain,
  sizeOf,
  stored,
} from '../support/pictures.ts';
import { RAW_FILES, sensorDng, withOrientation } from '../support/raw-files.ts';

const FULL = { width: 1800, height: 1200 };
const BLUE = [0, 0, 200];
const blue = (width, height) => plain('#0000c8', width, height).jpeg().toBuffer();

/** A sensor lies on its long side, so a sideways orientation means an upright picture that is tall. */
async function shot(orientation) {
  const upright = await (orientation < 5 ? corners(600, 400) : corners(400, 600));
  const size = orientation < 5 ? FULL : { width: FULL.height, height: FULL.width };
  return { upright, size, preview: await stored(upright, orientation).jpeg({ quality: 95 }).toBuffer() };
}

test.for(Object.keys(RAW_FILES))('a %s shows its preview upright, and gives the full size', async (kind) => {
  for (const orientation of ORIENTATIONS) {
    const { upright, size, preview } = await shot(orientation);
    const file = RAW_FILES[kind](preview, FULL, orientation);
    expect(await decodePicture(file)).toMatchObject({ format: kind.slice(0, 3), ...size });
    await expectToShow(file, upright);
  }
});

test('a preview with an orientation of its own, or turned already, is turned once', async () => {
  const { upright, size, preview } = await shot(6);
  const turned = await sharp(upright).jpeg({ quality: 95 }).toBuffer();
  for (const file of [
    RAW_FILES.rw2(withOrientation(preview, 6), FULL, 6),
    RAW_FILES.nef(withOrientation(preview, 6), FULL, undefined),
    RAW_FILES.nef(withOrientation(preview, 1), FULL, 6),
    RAW_FILES.dng(turned, FULL, 6),
  ]) {
    expect(await decodePicture(file)).toMatchObject(size);
    await expectToShow(file, upright);
  }
});

test.for(Object.keys(RAW_FILES))("a %s is indexed without reading its sensor's data", async (kind) => {
  const { preview } = await shot(1);
  const bytes = openBytes(RAW_FILES[kind](preview, FULL, 1));
  let total = 0;
  const read = (offset, length) => ((total += length), bytes.read(offset, length));
  await openRaw({ ...bytes, read }, kind.slice(0, 3), { shrink: () => ({ width: 480, height: 320 }), least: 1 });
  expect(total).toBeLessThan(preview.length + 4096);
});

test.for(ORIENTATIONS)('a DNG with no preview is developed upright from orientation %i', async (orientation) => {
  const upright = await corners(600, 400);
  const file = await sensorDng(await stored(upright, orientation).toBuffer(), { orientation });
  expect(await decodePicture(file)).toMatchObject({ format: 'dng', width: 600, height: 400 });
  // LibRaw's tone curve is a little darker than sRGB's.
  await expectToShow(file, upright, 12);
});

test('a preview serves as far as it is large enough, and the sensor beyond that', async () => {
  const picture = await corners(1200, 800);
  const file = await sensorDng(picture, { previews: [await blue(160, 107), await blue(600, 400)] });
  await expectColour(file, BLUE);
  await expectColour(await renderJpeg(file, 640), BLUE);
  expect(await sizeOf(renderJpeg(file, 2560))).toEqual([1200, 800]);
  await expectColour(await renderJpeg(file, 2560), await meanColour(picture), 12);
  await expectToShow(await sensorDng(picture, { previews: [await blue(160, 107)] }), picture, 12);
});

test('a damaged preview gives way to the sensor, and an unreadable sensor to a small preview', async () => {
  const { upright, preview } = await shot(1);
  await expectToShow(await sensorDng(upright, { previews: [preview.subarray(0, preview.length / 2)] }), upright, 12);
  const file = RAW_FILES.cr3(await blue(160, 107), FULL, 1);
  await expectColour(file, BLUE);
  expect(await sizeOf(renderJpeg(file, 2560))).toEqual([160, 107]);
});

test('a cropped preview keeps its shape', async () => {
  const decoded = await decodePicture(RAW_FILES.dng(await blue(640, 640), FULL, 1));
  expect(decoded).toMatchObject(FULL);
  expect(await sizeOf(decoded.thumbnail())).toEqual([320, 320]);
});

test('a RAW with nothing to show says why', async () => {
  const file = await sensorDng(await corners(600, 400));
  await expect(decodePicture(RAW_FILES.cr3(Buffer.from('gone'), FULL, 1))).rejects.toThrow(/cannot develop/);
  await expect(decodePicture(RAW_FILES.cr3(Buffer.from('gone'), FULL, 1).subarray(0, 2000))).rejects.toThrow(
    /holds no picture/,
  );
  await expect(decodePicture(file.subarray(0, file.length / 2))).rejects.toThrow(/damaged/);
});

test("a read error in a preview is passed on, and not taken for the file's fault", async () => {
  const bytes = openBytes(await sensorDng(await corners(600, 400), { previews: [await blue(600, 400)] }));
  const failure = Object.assign(new Error('i/o error'), { code: 'EIO', syscall: 'read' });
  const read = (offset, length) => {
    if (length > 1000 && length < bytes.size) throw failure;
    return bytes.read(offset, length);
  };
  await expect(openRaw({ ...bytes, read }, 'dng', { shrink: (size) => size, least: 1 })).rejects.toBe(failure);
});
