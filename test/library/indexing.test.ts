import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterAll, expect, test, vi } from 'vitest';
import { FORMAT_VERSION } from '../../src-main/library/catalogue.ts';
import { openLibrary } from '../../src-main/library/library.ts';
import {
  captionsOfPhoto,
  newestPhotos,
  problemsOf,
  summarise,
  thumbnailOfPhoto,
} from '../../src-main/library/photo-queries.ts';
import { addFolders } from '../../src-main/library/folders.ts';
import { updateLibrary } from '../../src-main/library/update-library.ts';
import { quietly, WatchedEncoder } from '../support/engine.ts';
import { draw, folderOf, temporaryFolder, write } from '../support/files.ts';

const encoder = new WatchedEncoder();
afterAll(() => encoder[Symbol.asyncDispose]());

/** Indexes a new folder of these files. `index` does so again, and says what the library holds and what that cost. */
async function indexed(files) {
  const [folder, home] = [await folderOf(files), temporaryFolder()];
  async function index(...more) {
    using library = await openLibrary(home);
    const { catalogue, embeddings } = library;
    Object.assign(encoder, { opened: [], embedded: [] });
    await addFolders(catalogue, [folder, ...more]);
    await updateLibrary(library, encoder, quietly);
    const photos = newestPhotos(catalogue, 100);
    const byName = (value) => Object.fromEntries(photos.map((photo) => [relative(folder, photo.path), value(photo)]));
    return {
      ...summarise(catalogue),
      ...problemsOf(catalogue),
      ids: byName(({ id }) => id),
      captionsOf: byName(({ id }) => captionsOfPhoto(catalogue, id)),
      hasThumbnails: photos.every(({ id }) => thumbnailOfPhoto(catalogue, id)?.length > 0),
      stored: [
        embeddings.image.table.ids.length,
        catalogue.value`SELECT count(*) FROM jpegs`,
        embeddings.text.table.ids.length,
      ],
      opened: encoder.opened,
      embedded: encoder.embedded,
    };
  }
  return { folder, home, index, first: await index(), at: (name) => join(folder, name) };
}

test('captions come from a table above the photos and from text files beside them', async () => {
  const { first } = await indexed({
    'Captions.CSV': 'image,caption\ndog.jpg,A dog\nfood/pizza.JPG,Lunch\nlost.jpg,Nobody\n',
    'pets/dog.jpg': 'dog',
    'pets/DOG.txt': 'Our dog\r\n\r\nRex\r\n',
    'pets/notes.txt': 'Not about a photo',
    'food/pizza.JPG': 'pizza',
    'food/pizza.JPG.txt': 'Cheese',
    'food/captions.csv': 'image,caption\n../pets/dog.jpg,Not below this table\n',
  });
  expect(first.captionsOf).toEqual({
    'pets/dog.jpg': ['A dog', 'Our dog', 'Rex'],
    'food/pizza.JPG': ['Lunch', 'Cheese'],
  });
  expect(first).toMatchObject({ photos: 2, captions: 5, skipped: [], hasThumbnails: true });
  expect(first.warnings[0].reason).toMatch(/"lost.jpg" on line 4/);
});

test('indexing again touches only what changed', async () => {
  const { index, first, at } = await indexed({
    'a.jpg': 'dog',
    'b.jpg': 'pizza',
    'c.jpg': 'tree',
    'bad.jpg': 'x',
    'a.txt': 'One',
  });
  expect(await index()).toEqual({ ...first, opened: [], embedded: [] });

  write(at('a.txt'), 'One\nTwo');
  write(at('b.jpg'), await draw('rocket'));
  utimesSync(at('c.jpg'), 1, 1);
  const second = await index();
  expect(second.opened).toEqual([at('b.jpg'), at('c.jpg')]);
  expect(second).toMatchObject({ embedded: [at('b.jpg'), 'Two'], ids: first.ids, stored: [3, 3, 2] });
});

test('a moved photo keeps its id, a copy shares its embedding, and neither is embedded again', async () => {
  const { index, first, at } = await indexed({
    'old/a.jpg': 'dog',
    'old/a.txt': 'Rex',
    'b.jpg': 'pizza',
    'twin.jpg': 'pizza',
  });
  expect(first).toMatchObject({ photos: 3, stored: [2, 2, 1], embedded: { length: 3 } });
  renameSync(at('old'), at("Anna's café"));
  copyFileSync(at('b.jpg'), at('c.jpg'));
  const second = await index();
  expect(second).toMatchObject({ photos: 4, captions: 1, embedded: [], stored: [2, 2, 1] });
  expect(second.ids["Anna's café/a.jpg"]).toBe(first.ids['old/a.jpg']);
  expect(second.captionsOf["Anna's café/a.jpg"]).toEqual(['Rex']);
});

test('a photo added later gets its caption from a table that has not changed', async () => {
  const { index, at } = await indexed({ 'captions.csv': 'image,caption\nlate.jpg,At last\n' });
  write(at('late.jpg'), await draw('tree'));
  expect(await index()).toMatchObject({ captionsOf: { 'late.jpg': ['At last'] }, warnings: [] });
});

test('a caption table that breaks is reported, and keeps its captions until it is mended or removed', async () => {
  const { index, at } = await indexed({ 'a.jpg': 'dog', 'captions.csv': 'image,caption\na.jpg,Rex\n' });
  write(at('captions.csv'), 'image,caption\na.jpg,"Rex\n');
  expect(await index()).toMatchObject({ captions: 1, skipped: [{ path: at('captions.csv') }] });
  rmSync(at('captions.csv'));
  expect(await index()).toMatchObject({ captions: 0, skipped: [], stored: [1, 1, 0] });
});

test('a deleted photo leaves nothing behind, even the last in its folder', async () => {
  const { index, at } = await indexed({ 'a.jpg': 'dog', 'a.txt': 'Rex' });
  for (const name of ['a.jpg', 'a.txt']) rmSync(at(name));
  expect(await index()).toMatchObject({ photos: 0, captions: 0, stored: [0, 0, 0] });
});

test('the photos of a missing folder or an empty mount point are offline, and come back', async () => {
  const { index, first, folder } = await indexed({ 'a.jpg': 'dog', 'a.txt': 'Rex' });
  const offline = { photos: 1, offline: 1, captions: 1, hasThumbnails: true, skipped: [{ path: folder }] };
  renameSync(folder, `${folder}-away`);
  expect(await index()).toMatchObject(offline);
  mkdirSync(folder);
  expect(await index()).toMatchObject(offline);
  rmSync(folder, { recursive: true });
  renameSync(`${folder}-away`, folder);
  expect(await index()).toEqual({ ...first, opened: [], embedded: [] });
});

test('a drive at a new mount point costs no inference, and doubles nothing', async () => {
  const { index, first, folder } = await indexed({ 'a.jpg': 'dog', 'a.txt': 'Rex' });
  renameSync(folder, `${folder}-new`);
  const second = await index(`${folder}-new`);
  expect(second).toMatchObject({
    photos: 1,
    offline: 0,
    captions: 1,
    embedded: [],
    folders: [`${folder}-new`],
    skipped: [],
  });
  expect(Object.values(second.ids)).toEqual(Object.values(first.ids));
});

test('photos whose names are swapped take their ids with them', async () => {
  const { index, first, at } = await indexed({ 'a.jpg': 'dog', 'b.jpg': 'pizza', 'c.jpg': 'tree' });
  for (const [from, to] of ['ax', 'ba', 'xb']) renameSync(at(`${from}.jpg`), at(`${to}.jpg`));
  renameSync(at('c.jpg'), at('d.jpg'));
  write(at('c.jpg'), await draw('rocket'));
  const { ids, embedded } = await index();
  expect(ids).toEqual({
    'a.jpg': first.ids['b.jpg'],
    'b.jpg': first.ids['a.jpg'],
    'd.jpg': first.ids['c.jpg'],
    'c.jpg': 4,
  });
  expect(embedded).toEqual([at('c.jpg')]);
});

test('an unplugged drive within a folder is offline, even when one of its photos has a copy', async () => {
  const { index, first, at } = await indexed({ 'drive/a.jpg': 'dog', 'drive/a.txt': 'Rex' });
  copyFileSync(at('drive/a.jpg'), at('a.jpg'));
  renameSync(at('drive'), at('.away'));
  mkdirSync(at('drive'));
  for (const _run of [1, 2])
    expect(await index()).toMatchObject({ photos: 2, offline: 1, captions: 1, ids: first.ids });
});

test('a deleted folder is gone, even if it was added by name', async () => {
  const { index, at, folder } = await indexed({ 'in/a.jpg': 'dog', 'b.jpg': 'pizza' });
  await index(at('in'));
  rmSync(at('in'), { recursive: true });
  expect(await index()).toMatchObject({ photos: 1, offline: 0, folders: [folder], skipped: [] });
});

test('an empty folder that is made anew stays in the library', async () => {
  const { index, folder } = await indexed({});
  renameSync(folder, `${folder}-old`);
  mkdirSync(folder);
  expect(await index()).toMatchObject({ folders: [folder], skipped: [] });
});

test('a file that drops out while it is read is tried again', async () => {
  const { index, at } = await indexed({});
  write(at('a.jpg'), await draw('dog'));
  vi.spyOn(encoder, 'embedPicture').mockImplementationOnce((path) => {
    renameSync(path, at('.away'));
    return encoder.embedPicture(path);
  });
  expect(await index()).toMatchObject({ photos: 0, skipped: [{ reason: 'It does not exist.' }] });
  renameSync(at('.away'), at('a.jpg'));
  expect(await index()).toMatchObject({ photos: 1, skipped: [] });
});

test('files that cannot be read are listed with their reasons, and the rest go on', async () => {
  const { index, at } = await indexed({ 'good.jpg': 'dog', 'empty.jpg': '', 'text.png': 'hello', 'raw.NEF': 'dog' });
  write(at('cut.jpg'), (await draw('pizza')).subarray(0, 2000));
  truncateSync(write(at('huge.tif'), ''), 5 * 2 ** 30);
  symlinkSync(at('nowhere'), at('dangling.jpg'));
  const { photos, skipped } = await index();
  expect(photos).toBe(1);
  const causes = {
    'cut.jpg': /damaged/,
    'dangling.jpg': /not exist/,
    'empty.jpg': /empty/,
    'huge.tif': /4 GB/,
    'raw.NEF': /RAW/,
    'text.png': /not a JPEG/,
  };
  expect(skipped).toEqual(
    Object.entries(causes).map(([name, cause]) => ({ path: at(name), reason: expect.stringMatching(cause) })),
  );

  write(at('cut.jpg'), await draw('pizza'));
  expect(await index()).toMatchObject({ photos: 2, skipped: { length: 5 } });
});

test('hidden files, link loops and folders within folders add no photos', async () => {
  const { index, at, folder } = await indexed({
    'in/a.jpg': 'dog',
    'in/._a.jpg': 'x',
    '.cache/b.jpg': 'tree',
    '@eaDir/c.jpg': 'tree',
  });
  symlinkSync(folder, at('in/loop'));
  symlinkSync(at('in'), at('alias'));
  const { ids, skipped } = await index(at('in'));
  expect([Object.keys(ids), skipped]).toEqual([['in/a.jpg'], []]);
});

test.for(['vectors', 'thumbnails.sqlite'])('lost %s are made again, and photos keep their ids', async (name) => {
  const { index, first, home } = await indexed({ 'a.jpg': 'dog', 'a.txt': 'Rex' });
  rmSync(join(home, name), { recursive: true });
  expect(await index()).toMatchObject({ ids: first.ids, stored: [1, 1, 1], hasThumbnails: true });
});

test('a library from a newer version is refused untouched', async () => {
  const { index, home } = await indexed({});
  const file = join(home, 'catalogue.sqlite');
  const database = new DatabaseSync(file);
  database.exec(`PRAGMA user_version = ${FORMAT_VERSION + 1}`);
  database.close();
  const before = readFileSync(file);
  await expect(index()).rejects.toThrow(/newer Hashlight/);
  expect(readFileSync(file).equals(before)).toBe(true);
});
