import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { relative } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { exclude, include } from '../../src-main/library/folders.ts';
import { scanLibrary } from '../../src-main/library/scanning/scan-library.ts';
import { quietly } from '../support/engine.ts';
import { draw, folderOf, write } from '../support/files.ts';
import { encoder, indexed, shoot, shootRaw, xmpOf } from '../support/library.ts';

afterEach(() => vi.restoreAllMocks());

/** The folders whose files a scan would hand to the engine now. */
const listedBy = ({ withLibrary, folder }, options = {}) =>
  withLibrary(async (library) => {
    using scan = await scanLibrary(library, options, quietly);
    return Array.from(scan.changed.keys(), (path) => relative(folder, path));
  });

test('a folder is listed again only if one of its files has changed, however slightly', async () => {
  const library = await indexed({ 'a/a.jpg': 'dog', 'a/bad.jpg': 'x', 'b/b.jpg': 'tree', 'b/b.xmp': xmpOf({}) });
  const { at, index } = library;
  truncateSync(write(at('a/cloud.jpg'), ''), 3e6);
  utimesSync(at('b/b.xmp'), 1, 1);
  await index();
  expect(await listedBy(library)).toEqual([]);

  const { size } = statSync(at('b/b.xmp'));
  utimesSync(write(at('b/b.xmp'), xmpOf({ rating: 4 })), 1, 1);
  expect(statSync(at('b/b.xmp')).size).toBe(size);
  expect(await listedBy(library)).toEqual(['b']);
  expect(await index()).toMatchObject({ details: { 'b/b.jpg': { rating: 4 } }, onlineOnly: 1, skipped: { length: 2 } });
});

test('a scan of touched folders also sees what has come or gone elsewhere, and loses nothing of the rest', async () => {
  const library = await indexed({
    'list.csv': 'image,caption\nlate.jpg,At last\n',
    'a/a.jpg': 'dog',
    'b/in/b.jpg': 'tree',
    'c/Old.lrcat': '',
    'd/d.jpg': 'pizza',
  });
  const { at, index } = library;
  symlinkSync(await folderOf({ 'e.jpg': 'dog' }), at('b/link'));
  const before = await index();
  for (const name of ['a/a.jpg', 'd/d.jpg']) utimesSync(at(name), 1, 1);
  expect(await listedBy(library, { touched: new Set([at('a')]) })).toEqual(['a']);

  renameSync(at('b/in/b.jpg'), at('a/late.jpg'));
  const { ids, captionsOf, warnings } = await index({ touched: new Set([at('a')]) });
  const { 'b/in/b.jpg': moved, ...others } = before.ids;
  expect(ids).toEqual({ ...others, 'a/late.jpg': moved });
  expect([captionsOf['a/late.jpg'], warnings]).toMatchObject([['At last'], [{ path: at('c/Old.lrcat') }]]);
  expect((await index()).opened).toEqual([at('d/d.jpg')]);
});

test('a run that fails after its photos have moved is made good, though their folder is back just as it was', async () => {
  const { index, first, at } = await indexed({ 'old/in/a.jpg': 'dog', 'old/in/a.txt': 'Rex' });
  renameSync(at('old'), at('new'));
  vi.spyOn(encoder, 'checksum').mockRejectedValueOnce(new Error('Stopped'));
  await expect(index()).rejects.toThrow('Stopped');
  renameSync(at('new'), at('old'));
  expect(await index()).toMatchObject({ ids: first.ids, captionsOf: first.captionsOf });
});

test('what is excluded and let in again between two scans comes back', async () => {
  const { index, withLibrary, at } = await indexed({ 'in/a.jpg': 'dog', 'in/a.txt': 'Rex' });
  await withLibrary((library) => {
    exclude(library, [at('in/a.jpg')]);
    include(library.catalogue, at('in/a.jpg'));
  });
  expect(await index()).toMatchObject({ photos: 1, captions: 1 });
});

test('a RAW follows its twin in another folder, and keeps what its sidecar says', async () => {
  const { index, at } = await indexed({ 'raw/a.nef': await shootRaw('dog'), 'raw/a.xmp': xmpOf({ rating: 4 }) });
  write(at('jpeg/a.jpg'), await shoot('dog'));
  expect(await index()).toMatchObject({
    details: { 'raw/a.nef': { pairedWith: at('jpeg/a.jpg') } },
    stored: [1, 1, 0],
  });
  rmSync(at('jpeg/a.jpg'));
  expect(await index()).toMatchObject({
    details: { 'raw/a.nef': { pairedWith: null, rating: 4 } },
    embedded: [at('raw/a.nef')],
    stored: [1, 1, 0],
  });
  expect((await index()).opened).toEqual([]);
});

test('a folder that was deleted while its drive was swapped for another goes, with its caption files', async () => {
  const files = { 'a.jpg': 'dog', 'in/b.jpg': 'tree', 'lists/list.csv': 'image,caption\na.jpg,Rex\n' };
  const { index, folder, at } = await indexed(files);
  renameSync(folder, `${folder}-away`);
  write(at('NOT_MOUNTED.txt'), '');
  for (const _run of [1, 2]) expect(await index()).toMatchObject({ photos: 2, offline: 2, captions: 1 });
  rmSync(folder, { recursive: true });
  renameSync(`${folder}-away`, folder);
  for (const name of ['in', 'lists']) rmSync(at(name), { recursive: true });
  expect(await index()).toMatchObject({ photos: 1, offline: 0, captions: 0, stored: [1, 1, 0] });
});

test('a drive that turns up elsewhere some runs later takes its photos and its table along', async () => {
  const { index, first, folder } = await indexed({ 'in/a\\b.jpg': 'dog', 'c.jpg': 'tree', 'list.csv': 'c.jpg,Oak\n' });
  renameSync(folder, `${folder}-new`);
  await index();
  const { ids, ...status } = await index({ more: [`${folder}-new`] });
  expect(status).toMatchObject({ offline: 0, captions: first.captions, opened: [], skipped: [], warnings: [] });
  expect(Object.values(ids).sort()).toEqual(Object.values(first.ids).sort());
});

test('a table that has gone to the cloud is not fetched for a new photo', async () => {
  const { index, at } = await indexed({ 'in/a.jpg': 'dog', 'list.csv': 'image,caption\na.jpg,Rex\n' });
  truncateSync(write(at('list.csv'), ''), 3e6);
  await index();
  const read = vi.spyOn(encoder, 'checksum');
  mkdirSync(at('in/more'));
  write(at('in/more/b.jpg'), await draw('tree'));
  expect(await index()).toMatchObject({ photos: 2, captions: 1 });
  expect(read).not.toHaveBeenCalled();
});

test('a thumbnail that is lost among others is made again when the user asks for another try', async () => {
  const { index, withLibrary, first } = await indexed({ 'a.jpg': 'dog', 'b.jpg': 'tree' });
  await withLibrary(({ catalogue }) => catalogue.run`DELETE FROM jpegs WHERE picture_id = 1`);
  expect(await index({ retry: true })).toMatchObject({ ids: first.ids, hasThumbnails: true, stored: [2, 2, 0] });
});

test('a place that no photo names any more is forgotten, though a copy of its photo arrives at the same time', async () => {
  const { index, withLibrary, at } = await indexed({
    'a.jpg': await shoot('dog', { gps: { lat: 38.72, lon: -9.14 } }),
  });
  const places = () => withLibrary(({ catalogue }) => catalogue.column`SELECT name FROM places`);
  expect(await places()).toContain('Portugal');
  write(at('a.jpg'), await shoot('dog'));
  utimesSync(write(at('copy.jpg'), await shoot('dog')), 1, 1);
  await index();
  expect(await places()).toEqual([]);

  write(at('b.jpg'), await shoot('dog', { gps: { lat: 38.72, lon: -9.14 } }));
  await index();
  expect(await places()).toContain('Portugal');
  rmSync(at('b.jpg'));
  await index();
  expect(await places()).toEqual([]);
});
