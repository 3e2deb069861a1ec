import { readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { backUp, restore } from '../../src-main/library/kept/backup.ts';
import { addToCollection, listCollections, photosOfCollection } from '../../src-main/library/kept/collections.ts';
import { listSavedSearches, saveSearch } from '../../src-main/library/kept/saved-searches.ts';
import { detailsOf } from '../../src-main/library/photo-details.ts';
import { remember } from '../../src-main/library/settings.ts';
import { draw, write } from '../support/files.ts';
import { shoot, shootRaw } from '../support/library.ts';
import { engineOn } from '../support/open-engine.ts';

const NONE = { captions: [], keywords: [] };
const WORDS = { captions: ['Zorblat at home'], keywords: ['Zorblat'] };
const KEPT = { ...WORDS, collections: ['Best'] };

async function withKept(files = { 'pets/a.jpg': 'dog', 'b.jpg': 'pizza' }) {
  const engine = await engineOn(files);
  await engine.changeWords([engine.idOf('pets/a.jpg')], { add: WORDS, remove: NONE });
  addToCollection(engine.catalogue, 'Best', ['b.jpg', 'pets/a.jpg'].map(engine.idOf));
  saveSearch(engine.catalogue, { name: 'Dogs', text: 'dog', literal: [] });
  return engine;
}

const details = (engine, name) => detailsOf(engine.catalogue, engine.idOf(name));

test('typed words count at once, and stop counting when they are removed', async () => {
  await using engine = await withKept();
  expect(await engine.find('zorblat')).toEqual(['pets/a.jpg']);
  const { captions } = await engine.describer.describe(engine.idOf('b.jpg'), { top: 5, rank: 'default' });
  expect(captions.map(({ text }) => text)).toEqual(WORDS.captions);
  await engine.changeWords([engine.idOf('pets/a.jpg')], { add: NONE, remove: WORDS });
  expect(details(engine, 'pets/a.jpg')).toMatchObject({ ...NONE, collections: ['Best'] });
  expect(await engine.find('keyword:zorblat')).toEqual([]);
});

test('they wait for a photo that is deleted and comes back elsewhere', async () => {
  await using engine = await withKept();
  rmSync(join(engine.folder, 'pets'), { recursive: true });
  await engine.index();
  expect(listCollections(engine.catalogue)).toEqual([{ name: 'Best', photos: 1, missing: 1 }]);
  write(join(engine.folder, 'found.jpg'), await draw('dog'));
  await engine.index();
  expect(details(engine, 'found.jpg')).toMatchObject(KEPT);
});

test('removing or excluding a folder leaves nothing of its photos but what the user kept', async () => {
  await using engine = await withKept({
    'pets/a.jpg': 'dog',
    'pets/a.txt': 'Quixotic',
    'b.jpg': 'pizza',
    'c.GIF': 'tree',
  });
  const { upkeep, catalogue, library, folder } = engine;
  const stored = () => [library.embeddings.image.table.ids.length, catalogue.value`SELECT count(*) FROM jpegs`];
  await engine.finish(upkeep.removeFolders([join(folder, 'pets')]));
  await engine.finish(upkeep.exclude(['*.gif']));
  expect(stored()).toEqual([1, 1]);
  expect(readFileSync(join(engine.home, 'catalogue.sqlite')).includes('Quixotic')).toBe(false);
  await engine.index();
  expect(engine.status()).toMatchObject({ photos: 1, excluded: ['*.gif', join(folder, 'pets')] });

  await engine.finish(upkeep.removeFolders([folder]));
  expect([engine.status().folders, stored()]).toEqual([[], [0, 0]]);
  await engine.finish(upkeep.index({ folders: [join(folder, 'pets')], train: false }));
  expect(details(engine, 'pets/a.jpg')).toMatchObject({ keywords: WORDS.keywords, collections: ['Best'] });
});

test('a change of model makes the embeddings anew, and keeps the rest', async () => {
  const before = await withKept();
  const { pictureId } = details(before, 'pets/a.jpg');
  remember(before.catalogue, 'model', 'another');
  await before[Symbol.asyncDispose]();
  await using engine = await engineOn({}, before);
  expect(details(engine, 'pets/a.jpg')).toMatchObject(KEPT);
  expect(details(engine, 'pets/a.jpg').pictureId).not.toBe(pictureId);
  expect(await engine.find('pizza')).toEqual(['b.jpg']);
});

test('a backup restores into a new library of moved photos, adds only, and adds nothing the second time', async () => {
  await using old = await withKept();
  const backup = JSON.stringify(backUp(old.catalogue));
  renameSync(old.folder, `${old.folder}-moved`);
  await using engine = await engineOn({}, { folder: `${old.folder}-moved` });
  const { catalogue } = engine;
  saveSearch(catalogue, { name: 'dogs', text: 'puppy', literal: [] });
  for (const _time of [1, 2]) {
    expect(restore(catalogue, backup)).toMatchObject({ photos: 2, missing: 0 });
    await engine.absorbWords();
    expect(details(engine, 'pets/a.jpg')).toMatchObject(KEPT);
    expect(photosOfCollection(catalogue, 'best')).toEqual(['b.jpg', 'pets/a.jpg'].map(engine.idOf));
    expect(listSavedSearches(catalogue).map(({ text }) => text)).toEqual(['puppy', 'dog']);
  }
  expect(() => restore(catalogue, backup.slice(0, -9))).toThrow(/not a whole backup/);
  expect(() => restore(catalogue, '{"hashlightBackup": 2}')).toThrow(/newer/);
});

test('they belong to both files of a pair, and pass to the RAW, which can be found at once, when its JPEG goes', async () => {
  await using engine = await withKept({
    'pets/a.jpg': await shoot('dog'),
    'raw/a.nef': await shootRaw('dog'),
    'b.jpg': 'pizza',
  });
  expect(details(engine, 'raw/a.nef')).toMatchObject(KEPT);
  await engine.finish(engine.upkeep.removeFolders([join(engine.folder, 'pets')]));
  expect(await engine.find('zorblat')).toEqual(['raw/a.nef']);
  await engine.index();
  expect(details(engine, 'raw/a.nef')).toMatchObject({ ...KEPT, width: 640 });
});

test('they do not pass to another picture that takes the name', async () => {
  await using engine = await withKept();
  rmSync(join(engine.folder, 'pets/a.jpg'));
  await engine.index();
  write(join(engine.folder, 'pets/a.jpg'), await draw('tree'));
  await engine.index();
  expect(details(engine, 'pets/a.jpg')).toMatchObject({ ...NONE, collections: [] });
});

test('what is excluded does not come back through a link', async () => {
  await using engine = await engineOn({ 'private/in/a.jpg': 'dog', 'trip/b.jpg': 'tree' });
  for (const target of ['private', 'private/in', 'private/in/a.jpg'])
    symlinkSync(join(engine.folder, target), join(engine.folder, 'trip', basename(target)));
  await engine.finish(engine.upkeep.exclude([join(engine.folder, 'private')]));
  await engine.index();
  expect(engine.status().photos).toBe(1);
});
