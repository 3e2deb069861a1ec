import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test, vi } from 'vitest';
import { FORMAT_VERSION } from '../../src-main/library/schema.ts';
import { draw, write } from '../support/files.ts';
import { encoder, indexed } from '../support/library.ts';

test('captions come from a table above the photos and from text files beside them', async () => {
  const { first } = await indexed({
    'Captions.CSV': 'image,caption\ndog.jpg,A dog\nfood/pizza.JPG,Lunch\nlost.jpg,Nobody\n',
    'pets/dog.jpg': 'dog',
    'pets/DOG.txt': 'Our dog\r\n\r\nRex\r\n',
    'pets/notes.txt': 'Not about a photo',
    'food/pizza.JPG': 'pizza',
    'food/pizza.JPG.txt': 'Cheese',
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
  expect(second).toMatchObject({ photos: 4, captions: 1, opened: [at('c.jpg')], embedded: [], stored: [2, 2, 1] });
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
  const second = await index({ more: [`${folder}-new`] });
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

test('a mount point with a stray file is still an unplugged drive, and a deletion counts once the drive is back', async () => {
  const { index, first, folder, at } = await indexed({ 'in/a.jpg': 'dog', 'in/a.txt': 'Rex', 'b.jpg': 'tree' });
  renameSync(folder, `${folder}-away`);
  write(at('NOT_MOUNTED.txt'), '');
  expect(await index()).toMatchObject({ photos: 2, offline: 2, captions: 1 });
  write(at('other.jpg'), await draw('pizza'));
  expect(await index()).toMatchObject({ photos: 3, offline: 2, captions: 1 });
  rmSync(folder, { recursive: true });
  renameSync(`${folder}-away`, folder);
  rmSync(at('b.jpg'));
  expect(await index()).toMatchObject({
    photos: 1,
    offline: 0,
    embedded: [],
    ids: { 'in/a.jpg': first.ids['in/a.jpg'] },
  });
});

test('a drive whose photos were found on its backup is indexed again when it returns', async () => {
  const { index, folder } = await indexed({ 'a.jpg': 'dog' });
  cpSync(folder, `${folder}-backup`, { recursive: true });
  renameSync(folder, `${folder}-away`);
  await index({ more: [`${folder}-backup`] });
  expect(await index()).toMatchObject({ photos: 1, skipped: [], folders: [`${folder}-backup`] });
  renameSync(`${folder}-away`, folder);
  expect(await index()).toMatchObject({ photos: 2, embedded: [], folders: [folder, `${folder}-backup`] });
});

test('a table counts though another file has its stem, and a text file that is none is read once', async () => {
  const { index, first, at } = await indexed({
    'a.jpg': 'dog',
    'words.json': '[{"image": "a.jpg", "caption": "Rex"}]',
    'words.ods': 'PK',
    'notes.txt': 'A tree',
  });
  expect(first.captionsOf).toEqual({ 'a.jpg': ['Rex'] });
  const read = vi.spyOn(encoder, 'checksum');
  write(at('b.jpg'), await draw('pizza'));
  await index();
  expect(read.mock.calls.map(([path]) => path)).toEqual([at('words.json')]);
  write(at('notes.jpg'), await draw('tree'));
  expect((await index()).captionsOf['notes.jpg']).toEqual(['A tree']);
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
  await index({ more: [at('in')] });
  rmSync(at('in'), { recursive: true });
  expect(await index()).toMatchObject({ photos: 1, offline: 0, folders: [folder], skipped: [] });
});

test('an empty folder that is made anew stays in the library', async () => {
  const { index, folder } = await indexed({});
  renameSync(folder, `${folder}-old`);
  mkdirSync(folder);
  expect(await index()).toMatchObject({ folders: [folder], skipped: [] });
});

test('hidden files, link loops and folders within folders add no photos', async () => {
  const { index, at, folder } = await indexed({
    'in/a.jpg': 'dog',
    'in/._a.jpg': 'x',
    '.cache/b.jpg': 'tree',
    '@eaDir/c.jpg': 'tree',
    '$RECYCLE.BIN/d.jpg': 'tree',
    'Catalog Previews.lrdata/e.jpg': 'tree',
    'Photos Library.photoslibrary/originals/f.jpg': 'tree',
  });
  symlinkSync(folder, at('in/loop'));
  symlinkSync(at('in'), at('alias'));
  const { ids, skipped } = await index({ more: [at('in')] });
  expect([Object.keys(ids), skipped]).toEqual([['in/a.jpg'], []]);
});

test('an Apple Photos library that is chosen itself gives its originals alone', async () => {
  const { index, at } = await indexed({
    'My.photoslibrary/originals/0/a.jpg': 'dog',
    'My.photoslibrary/resources/a.jpg': 'tree',
  });
  expect(Object.keys((await index({ more: [at('My.photoslibrary')] })).ids)).toEqual([
    'My.photoslibrary/originals/0/a.jpg',
  ]);
});

test('odd names work, a change of letter case keeps a photo, and content counts for more than a name', async () => {
  const deep = `${Array(12).fill('a long folder name '.repeat(10)).join('/')}/a.jpg`;
  const { index, first, at } = await indexed({
    [deep]: 'dog',
    "cafe\u0301's.jpg": 'pizza',
    'no extension': 'tree',
    'b.png': 'rocket',
    LICENSE: 'Words',
  });
  expect(first).toMatchObject({ photos: 4, skipped: [], details: { 'b.png': { format: 'jpeg' } } });
  renameSync(at("cafe\u0301's.jpg"), at("CAF\u00c9'S.JPG"));
  const second = await index();
  expect([second.ids["CAF\u00c9'S.JPG"], second.embedded]).toEqual([first.ids["cafe\u0301's.jpg"], []]);
  expect(second.opened).not.toContain(at('LICENSE'));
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
