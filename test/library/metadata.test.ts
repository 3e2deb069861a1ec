import { renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addToCollection } from '../../src-main/library/kept/collections.ts';
import { write } from '../support/files.ts';
import { indexed, shoot, shootRaw, xmpOf } from '../support/library.ts';

test('a photo has what its file and its sidecar say, and no date that it was not given', async () => {
  const { first } = await indexed({
    'a.jpg': await shoot('dog', { description: 'In the file', gps: { lat: 38.7139, lon: -9.1394 } }),
    'a.xmp': xmpOf({ rating: 4, keywords: ['Rex'], description: 'In the sidecar' }),
    'plain.jpg': 'tree',
  });
  expect(first.details).toMatchObject({
    'a.jpg': {
      takenAt: '2019-07-04T18:30:05',
      rating: 4,
      keywords: ['Rex'],
      captions: ['In the sidecar'],
      place: expect.stringMatching(/^Lisbon/),
    },
    'plain.jpg': { takenAt: null, gps: null, rating: null, captions: [] },
  });
});

test('an edited sidecar or a rewritten file updates its photo with no inference, and it stays in its collections', async () => {
  const { index, first, at, withLibrary } = await indexed({
    'a.jpg': await shoot('dog', { model: 'D750' }),
    'a.xmp': xmpOf({ rating: 1 }),
  });
  await withLibrary(({ catalogue }) => addToCollection(catalogue, 'Best', [first.ids['a.jpg']]));
  write(at('a.xmp'), xmpOf({ rating: 5 }));
  expect(await index()).toMatchObject({ opened: [], details: { 'a.jpg': { rating: 5 } } });

  // Some editors keep a file's size and date.
  const { atime, mtimeMs, size } = statSync(at('a.jpg'));
  utimesSync(write(at('a.jpg'), await shoot('dog', { model: 'D850' })), atime, mtimeMs / 1000);
  expect(statSync(at('a.jpg')).size).toBe(size);
  rmSync(at('a.xmp'));
  expect(await index()).toMatchObject({
    embedded: [],
    ids: first.ids,
    details: { 'a.jpg': { camera: expect.stringMatching(/D850/), rating: null, collections: ['Best'] } },
  });
});

test('a sidecar that breaks is reported, and what it said before stands', async () => {
  const { index, at } = await indexed({ 'a.jpg': 'dog', 'a.xmp': xmpOf({ keywords: ['Rex'] }) });
  write(at('a.xmp'), '<x:xmpmeta');
  for (const _run of [1, 2])
    expect(await index()).toMatchObject({
      skipped: [{ path: at('a.xmp') }],
      details: { 'a.jpg': { keywords: ['Rex'] } },
    });
});

test("a camera's next photo of the same name is another photo", async () => {
  const { index, first, at } = await indexed({ 'DSC_1.jpg': await shoot('dog') });
  write(at('DSC_1.jpg'), await shoot('tree', { taken: '2024:01:01 10:00:00' }));
  expect((await index()).ids['DSC_1.jpg']).toBeGreaterThan(first.ids['DSC_1.jpg']);
});

test("photos in Google's bin are left out until they are taken out of it", async () => {
  const takeout = (trashed) => JSON.stringify({ title: 'a.jpg', photoTakenTime: { timestamp: '1562265005' }, trashed });
  const { index, first, at } = await indexed({ 'a.jpg': 'dog', 'a.jpg.json': takeout(true) });
  expect(first).toMatchObject({ photos: 0, opened: [], skipped: [{ reason: expect.stringMatching(/bin/) }] });
  write(at('a.jpg.json'), takeout(false));
  expect(await index()).toMatchObject({ photos: 1, skipped: [] });
  write(at('a.jpg.json'), takeout(true));
  expect(await index()).toMatchObject({ photos: 0, stored: [0, 0, 0] });
});

test('a Lightroom catalogue gets a word on how to save its keywords', async () => {
  const { first, at } = await indexed({ 'Lightroom/My Catalog.lrcat': 'SQLite' });
  expect(first.warnings).toEqual([
    { path: at('Lightroom/My Catalog.lrcat'), reason: expect.stringMatching(/Save Metadata to Files/) },
  ]);
});

test('a RAW and its JPEG are embedded once, wherever they go, until the JPEG is deleted', async () => {
  const { index, first, at } = await indexed({
    'jpeg/a.JPG': await shoot('dog'),
    'raw/a.NEF': await shootRaw('dog'),
    'b.jpg': await shoot('tree'),
    'b.nef': await shootRaw('pizza', { taken: '2020:01:01 12:00:00' }),
  });
  expect(first.embedded.sort()).toEqual(['b.jpg', 'b.nef', 'jpeg/a.JPG'].map(at));
  expect(first.details).toMatchObject({
    'jpeg/a.JPG': { pairedWith: at('raw/a.NEF') },
    'raw/a.NEF': { pairedWith: at('jpeg/a.JPG') },
    'b.nef': { pairedWith: null },
  });

  renameSync(at('jpeg/a.JPG'), at('Rex.jpg'));
  renameSync(at('raw/a.NEF'), at('Rex.nef'));
  const ids = { 'Rex.jpg': first.ids['jpeg/a.JPG'], 'Rex.nef': first.ids['raw/a.NEF'] };
  expect(await index()).toMatchObject({ ids, embedded: [], details: { 'Rex.nef': { pairedWith: at('Rex.jpg') } } });

  rmSync(at('Rex.jpg'));
  expect(await index()).toMatchObject({
    embedded: [at('Rex.nef')],
    stored: [3, 3, 0],
    details: { 'Rex.nef': { id: ids['Rex.nef'], pairedWith: null, width: 640 } },
  });
});
