import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportPhotos } from '../../src-main/library/export/export-photos.ts';
import { listPhotos } from '../../src-main/library/export/photo-list.ts';
import { mergeIntoSidecars } from '../../src-main/library/export/sidecars.ts';
import { detailsOf } from '../../src-main/library/photo-details.ts';
import { quietly } from '../support/engine.ts';
import { folderOf, temporaryFolder } from '../support/files.ts';
import { encoder, shoot, shootRaw, xmpOf } from '../support/library.ts';
import { engineOn } from '../support/open-engine.ts';

let engine, photoIds;
beforeAll(async () => {
  engine = await engineOn({
    'one/a.jpg': await shoot('dog', { gps: { lat: -33.9, lon: -70.6 } }),
    'one/a.nef': await shootRaw('dog'),
    'one/a.nef.xmp': xmpOf({ rating: 5, description: 'From darktable' }),
    'two/A.jpg': 'pizza',
    'two/A.txt': '=SUM(1,2)',
  });
  photoIds = ['one/a.jpg', 'two/A.jpg', 'one/a.nef'].map(engine.idOf);
});
afterAll(() => engine[Symbol.asyncDispose]());

const exportTo = (folder, side) =>
  exportPhotos({ catalogue: engine.catalogue, encoder }, { photoIds, folder, side }, quietly);

test('originals are copied with their twins and sidecars, under names that are free', async () => {
  const folder = await folderOf({ 'a.NEF': 'mine' });
  expect(await exportTo(folder)).toMatchObject({ withPosition: 1, failed: [] });
  expect(readdirSync(folder).sort()).toEqual(['A.jpg', 'a (2).jpg', 'a (2).nef', 'a (2).nef.xmp', 'a.NEF']);
  expect(readFileSync(join(folder, 'a.NEF'), 'utf8')).toBe('mine');
  expect(readFileSync(join(folder, 'a (2).jpg'))).toEqual(readFileSync(join(engine.folder, 'one/a.jpg')));
});

test('resized copies have no metadata', async () => {
  const { written } = await exportTo(join(temporaryFolder(), 'new'), 100);
  const found = await Promise.all(written.map((path) => sharp(path).metadata()));
  expect(found.map(({ width, exif, xmp, iptc }) => [width, exif ?? xmp ?? iptc])).toEqual([
    [100, undefined],
    [100, undefined],
  ]);
});

const listOf = async (ids, format) => (await Array.fromAsync(listPhotos(engine.catalogue, ids, format))).join('');

test('a list is whole, however long it is and whatever photos have gone', async () => {
  const ids = [...Array(300).fill(-1), ...Array(200).fill(photoIds).flat()];
  const details = ids.flatMap((id) => detailsOf(engine.catalogue, id) ?? []);
  expect(JSON.parse(await listOf(ids, 'json'))).toEqual(details);
  expect(JSON.parse(await listOf([], 'json'))).toEqual([]);
  const rows = parse(await listOf(ids, 'csv'), { bom: true, columns: true });
  expect(rows.map(({ path }) => path)).toEqual(details.map(({ path }) => path));
});

test('in a list, a caption is no formula and a negative number is still a number', async () => {
  const rows = parse(await listOf(photoIds, 'csv'), { bom: true, columns: true });
  expect([rows[0].latitude, rows[1].captions]).toEqual(['-33.9', "'=SUM(1,2)"]);
});

test('sidecars are previewed, then written for both files of a pair, and double nothing when read back', async () => {
  const { catalogue, folder, idOf } = engine;
  await engine.changeWords([idOf('one/a.jpg')], {
    add: { captions: ['Rex <3'], keywords: ['Rex'] },
    remove: { captions: [], keywords: [] },
  });
  const preview = await mergeIntoSidecars(catalogue, { write: false });
  expect(readdirSync(join(folder, 'one')).length).toBe(3);
  expect(await mergeIntoSidecars(catalogue, { write: true })).toEqual(preview);
  await engine.index();
  expect(detailsOf(catalogue, idOf('one/a.nef'))).toMatchObject({
    rating: 5,
    keywords: ['Rex'],
    captions: ['From darktable\nRex <3'],
  });
  expect(detailsOf(catalogue, idOf('one/a.jpg'))).toMatchObject({
    keywords: ['Rex'],
    captions: ['Rex <3', 'From darktable'],
  });
  expect(await mergeIntoSidecars(catalogue, { write: false })).toEqual({ sidecars: [], failed: [] });
});
