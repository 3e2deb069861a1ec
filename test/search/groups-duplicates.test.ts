import { linkSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { findDuplicates } from '../../src-main/search/groups/duplicates.ts';
import { isSameView, viewOf } from '../../src-main/search/groups/same-view.ts';
import { indices } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { quietly } from '../support/engine.ts';
import { draw, folderOf, temporaryFolder, write } from '../support/files.ts';
import { encoder, indexed, shoot, shootRaw } from '../support/library.ts';

const LARGE = { width: 800, height: 600 };

/** Each group as its kind and then its files. */
const groupsOf = ({ folder, withLibrary }, task = quietly) =>
  withLibrary(async (library) => {
    const { groups } = await findDuplicates(library, encoder, task);
    return groups.map(({ kind, photos }) => [kind, ...photos.map(({ path }) => relative(folder, path))]);
  });

const sorted = (groups) => groups.map(([kind, ...names]) => [kind, ...names.sort()]).sort();

test('an empty library has no copies', async () => {
  expect(await groupsOf(await indexed({}))).toEqual([]);
});

test('equal bytes are exact, and the same pixels with other tags only near, even at the same length', async () => {
  const [dog, retagged] = [await shoot('dog', { description: 'Rex' }), await shoot('dog', { description: 'Max' })];
  expect(retagged.length).toBe(dog.length);
  const library = await indexed({ 'a.jpg': dog, 'old/a.jpg': dog, 'tagged.jpg': retagged, 'pizza.jpg': 'pizza' });
  expect(sorted(await groupsOf(library))).toEqual([
    ['exact', 'a.jpg', 'old/a.jpg'],
    ['near', 'a.jpg', 'tagged.jpg'],
  ]);
});

test('one file reached by several paths is no copy of itself, and is named by its own path', async () => {
  const folder = await folderOf({
    'dog.jpg': 'dog',
    'pizza.jpg': 'pizza',
    'real/tree.jpg': 'tree',
    'tree 2.jpg': 'tree',
  });
  linkSync(join(folder, 'dog.jpg'), join(folder, 'hard.jpg'));
  symlinkSync(join(folder, 'pizza.jpg'), join(folder, 'soft.jpg'));
  symlinkSync(join(folder, 'real/tree.jpg'), join(folder, 'a.jpg'));
  const library = await indexed({}, { folder });
  expect(Object.keys(library.first.ids)).toEqual(expect.arrayContaining(['hard.jpg', 'a.jpg']));
  expect(sorted(await groupsOf(library))).toEqual([['exact', 'real/tree.jpg', 'tree 2.jpg']]);
});

test('a RAW is no copy of a JPEG, paired or not, but it is of the same RAW', async () => {
  const [raw, lone] = [await shootRaw('dog'), await shootRaw('tree')];
  const library = await indexed({
    'DSC_1.NEF': raw,
    'DSC_1.JPG': await shoot('dog'),
    'card/DSC_1.NEF': raw,
    'DSC_2.NEF': lone,
    'export.jpg': await draw('tree', { width: 640, height: 480 }),
  });
  expect(sorted(await groupsOf(library))).toEqual([['exact', 'DSC_1.NEF', 'card/DSC_1.NEF']]);
});

test('a file that is offline, gone or changed since indexing is left out unread, with a note', async () => {
  const library = await indexed({ 'a.jpg': 'dog', 'changed.jpg': 'dog', 'gone.jpg': 'dog' });
  const drive = await folderOf({ 'b.jpg': 'dog' });
  await library.index({ more: [drive] });
  const away = join(temporaryFolder(), 'away');
  renameSync(drive, away);
  expect((await library.index()).offline).toBe(1);
  renameSync(away, drive);
  rmSync(library.at('gone.jpg'));
  const { atime, mtime } = statSync(library.at('changed.jpg'));
  utimesSync(write(library.at('changed.jpg'), readFileSync(library.at('a.jpg')).fill(7, 900, 910)), atime, mtime);

  using checksum = vi.spyOn(encoder, 'checksum');
  const notes = [];
  expect(await groupsOf(library, { ...quietly, note: (text) => notes.push(text) })).toEqual([]);
  expect(checksum).not.toHaveBeenCalled();
  expect(notes).toEqual([expect.stringMatching(/left out: 3\./)]);
});

test('resized, recompressed and cropped copies follow their original, and other subjects stay out', async () => {
  const original = await shoot('bicycle', LARGE);
  const library = await indexed({
    'a small.jpg': await sharp(original).resize(240).keepExif().toBuffer(),
    'b rough.webp': await sharp(original).webp({ quality: 30 }).toBuffer(),
    'c crop.jpg': await sharp(original).extract({ left: 60, top: 10, width: 720, height: 550 }).toBuffer(),
    'original.jpg': original,
    'mirrored.jpg': await sharp(original).flop().toBuffer(),
    'recoloured.jpg': await sharp(original).modulate({ hue: 120 }).toBuffer(),
    'guitar.jpg': 'guitar',
  });
  expect(await groupsOf(library)).toEqual([['near', 'original.jpg', 'b rough.webp', 'c crop.jpg', 'a small.jpg']]);
});

test("a burst's frames are no copies, even from a tripod and within one second", async () => {
  const still = await draw('rocket', LARGE);
  const frame = (quality, second, fraction = {}) =>
    sharp(still)
      .withExif({ IFD2: { DateTimeOriginal: `2019:07:04 18:30:${second}`, ...fraction } })
      .jpeg({ quality })
      .toBuffer();
  const library = await indexed({
    'one.jpg': await frame(90, 10),
    'same pixels.jpg': await frame(90, 11),
    'early.jpg': await frame(91, 12, { SubSecTimeOriginal: '10' }),
    'late.jpg': await frame(92, 12, { SubSecTimeOriginal: '35' }),
    'DSC_0041.jpg': await frame(93, 13),
    'DSC_0042.jpg': await frame(94, 13),
    'shared.jpg': await sharp(still).resize(400).toBuffer(),
  });
  expect(await groupsOf(library)).toEqual([['near', expect.any(String), 'shared.jpg']]);
});

test('two screenshots that differ by a dot are no copies', async () => {
  const page = await draw('tree', LARGE);
  const dot = { input: { create: { width: 2, height: 2, channels: 3, background: '#888' } }, left: 9, top: 9 };
  const [plain, dotted] = await Promise.all([[], [dot]].map((marks) => sharp(page).composite(marks).png().toBuffer()));
  expect(await groupsOf(await indexed({ 'plain.png': plain, 'dotted.png': dotted }))).toEqual([]);
});

test('with no dates, pixels tell a crop from a moved camera, a moved subject and another night sky', async () => {
  const look = async (a, b) => isSameView(await viewOf(await a, 128), await viewOf(await b, 128));
  const [scene, ball] = [await draw('tree', LARGE), await draw('pizza', { width: 50, height: 50 })];
  const window = (left, width) => sharp(scene).extract({ left, top: 0, width, height: 600 }).toBuffer();
  const withBall = (left) =>
    sharp(scene)
      .composite([{ input: ball, left, top: 500 }])
      .toBuffer();
  const sky = (seed) => {
    const random = new Random(seed);
    const glow = Buffer.from(indices(64 * 64).map(() => 10 + 6 * random.uniform()));
    return sharp(glow, { raw: { width: 64, height: 64, channels: 1 } })
      .resize(512)
      .jpeg({ quality: 98 })
      .toBuffer();
  };
  expect(await look(window(0, 760), window(40, 700))).toBe(true);
  expect(await look(window(40, 700), window(0, 760))).toBe(true);
  expect(await look(window(0, 760), window(30, 760))).toBe(false);
  expect(await look(withBall(60), withBall(80))).toBe(false);
  expect(await look(sky(1), sky(2))).toBe(false);
});
