// Folders of distinct photos with a camera's size and bit rate. They are for timing only, and are made once.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { openBytes } from '../src-main/media/byte-source.ts';
import { findBox, findBoxIn } from '../src-main/media/containers/boxes.ts';
import { readTiff } from '../src-main/media/containers/tiff.ts';
import { indices } from '../src-main/system/matrix.ts';
import { Random } from '../src-main/system/random.ts';
import { run, scratch, shared } from './harness.ts';

const sample = (name: string) => readFileSync(shared('data', 'camera-samples', name));

async function madeOnce(name: string, fill: (folder: string) => unknown): Promise<string> {
  const [folder, unfinished] = [scratch(name), scratch(`${name}-unfinished`)];
  if (existsSync(folder)) return folder;
  mkdirSync(unfinished, { recursive: true });
  await fill(unfinished);
  renameSync(unfinished, folder);
  return folder;
}

/** 24 megapixels and about 6 MB each. */
export const cameraJpegs = () => madeOnce('camera', (folder) => run(shared('tools', 'camera-corpus'), [folder, '300']));

const IPHONES = [
  'photoprism/examples/iphone_7.heic',
  'photoprism/examples/iphone_15_pro.heic',
  'pigallery2/orientation/IMG_0307.HEIC',
];

/** Three iPhones' files, two of 12 megapixels and one of 24, with their tiles shuffled. */
export const heics = () =>
  madeOnce('heic', (folder) => {
    for (const number of indices(36)) {
      const file = sample(IPHONES[number % IPHONES.length]!);
      const bytes = openBytes(file);
      const references = findBox(bytes, 'meta', 'iref')!;
      // After the version come references, each the grid's id, a count, and the tiles' ids.
      const { start, end } = findBoxIn(bytes, { ...references, start: references.start + 4 }, 'dimg')!;
      const ids = indices((end - start - 4) / 2).map((at) => file.readUInt16BE(start + 4 + 2 * at));
      for (const [at, id] of new Random(number).sample(ids).entries()) file.writeUInt16BE(id, start + 4 + 2 * at);
      writeFileSync(join(folder, `IMG_${number}.HEIC`), file);
    }
  });

const TAG = { width: 0x100, height: 0x101, offset: 0x111, rows: 0x116, length: 0x117 };

/** A real DNG with a camera JPEG for its preview: in turn at full size, as Canon's and Nikon's are, and at Sony's 1,616 × 1,080. */
export const raws = () =>
  madeOnce('raw', async (folder) => {
    const source = await cameraJpegs();
    for (const [number, name] of readdirSync(source).slice(0, 80).entries()) {
      const full = readFileSync(join(source, name));
      const preview = number % 2 ? await sharp(full).resize(1616, 1080).jpeg({ quality: 92 }).toBuffer() : full;
      const { width, height } = await sharp(preview).metadata();
      const file = sample('photoprism/examples/canon_eos_6d.dng');
      const directories = readTiff(openBytes(file))!.directories();
      const { fields, layout } = directories.findLast((directory) => directory.has(TAG.offset))!;
      const values = { width, height, offset: file.length, rows: height, length: preview.length };
      for (const [key, tag] of Object.entries(TAG)) {
        const { offset, length } = fields.get(tag)!;
        file[layout.littleEndian ? 'writeUIntLE' : 'writeUIntBE'](values[key as keyof typeof TAG], offset, length);
      }
      writeFileSync(join(folder, `IMG_${number}.dng`), Buffer.concat([file, preview]));
    }
  });
