import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { searchSchema } from '../../src-main/search/options.ts';
import { draw } from '../support/files.ts';
import { engineOn } from '../support/open-engine.ts';

const SUBJECTS = ['dog', 'pizza', 'bicycle', 'tree', 'rocket', 'guitar'];
/** By a name that tells the encoder nothing, as a client's or a trip's would not. */
const BORDERS = { Zorblat: 'red', Quux: 'blue', Fnord: 'lime' };
const photos = SUBJECTS.flatMap((subject) =>
  Object.keys(BORDERS).flatMap((name) =>
    [12, 16, 20].map((width) => ({ subject, name, width, file: `${subject}-${name}-${width}.jpg` })),
  ),
);
const framed = async ({ subject, name, width }) =>
  sharp(await draw(subject))
    .extend({ top: width, bottom: width, left: width, right: width, background: BORDERS[name] })
    .toBuffer();
let engine;

beforeAll(async () => {
  engine = await engineOn(
    Object.fromEntries(await Promise.all(photos.map(async (photo) => [photo.file, await framed(photo)]))),
  );
});
afterAll(() => engine[Symbol.asyncDispose]());

const learn = (options) => engine.finish(engine.learnKeywords({ backend: 'wasm', ...options }));
/** What the files of the closest photos say of them, by the codes learnt from keywords. */
async function closest(text, top, trait, bits) {
  const request = searchSchema.parse({ text, top, bits, rank: 'hash', method: 'adversarial' });
  const { results } = await engine.searcher.findPhotos(request);
  return [...new Set(results.map(({ path }) => photos.find(({ file }) => path.endsWith(file))[trait]))];
}
async function change(action, chosen, keywordOf) {
  const none = { captions: [], keywords: [] };
  for (const [keyword, own] of Map.groupBy(chosen, keywordOf)) {
    const words = { add: none, remove: none, [action]: { ...none, keywords: [keyword] } };
    await engine.changeWords(
      own.map(({ file }) => engine.idOf(file)),
      words,
    );
  }
}
async function ownSuggestions(picture) {
  const embedding = await engine.embedPicture(picture);
  const { keywords } = await engine.describer.describe([...embedding], { top: 10, rank: 'default' });
  return keywords.filter(({ own }) => own).map(({ text }) => text);
}

test('with too few keywords it says how many it needs, and changes nothing', async () => {
  await change('add', photos.slice(0, 30), ({ name }) => name);
  await expect(learn()).rejects.toThrow(/needs 2 .* and 50 photos .* has 3 and 30\./);
  expect(engine.status()).toMatchObject({ keywordLearning: null, codes: [] });
});

test('keywords that cut across subjects are learnt, in any letter case, and search keeps its codes', async () => {
  await change('add', photos.slice(30), ({ name }) => name.toLowerCase());
  const { hashing } = engine.status();
  await learn();
  expect(engine.status()).toMatchObject({ hashing, keywordLearning: { keywords: 3, photos: 54, inUse: true } });
  for (const name of Object.keys(BORDERS))
    expect(await ownSuggestions(await framed({ subject: 'dog', name, width: 14 }))).toEqual([name]);
});

test('a keyword that means nothing to the encoder finds its photos by the learnt codes', async () => {
  for (const name of Object.keys(BORDERS)) expect(await closest(name, 18, 'name')).toEqual([name]);
});

test('a picture unlike any with keywords gets none of them', async () => {
  const picture = await sharp({ create: { width: 64, height: 64, channels: 3, background: 'grey' } })
    .png()
    .toBuffer();
  expect(await ownSuggestions(picture)).toEqual([]);
});

test('a keyword that no photo has any more is not suggested', async () => {
  await change('remove', photos, ({ name }) => name);
  expect(await ownSuggestions(await framed(photos[0]))).toEqual([]);
});

test('where similar photos do as well, they go on suggesting', async () => {
  await change('add', photos, ({ subject }) => subject);
  await learn();
  expect(engine.status().keywordLearning).toMatchObject({ inUse: false, f1: { similar: 1 } });
  expect(await ownSuggestions(await framed(photos[0]))).toEqual(['dog']);
});

test('their codes are kept all the same, and take any words', async () => {
  expect(await closest('a puppy wagging its tail', 9, 'subject')).toEqual(['dog']);
});

test('a length for the case study changes neither the suggestions nor the codes of search', async () => {
  await engine.finish(engine.upkeep.train({ bits: 16, backend: 'wasm' }));
  const [{ keywordLearning }, active] = [engine.status(), engine.hashers.active()];
  await learn({ bits: 16, activate: false });
  expect(engine.hashers.active()).toEqual(active);
  expect(engine.status().keywordLearning).toEqual(keywordLearning);
  expect(engine.status().codes).toEqual([
    { method: 'adversarial', bits: 16, active: false },
    { method: 'ucgkanh', bits: 16, active: true },
    { method: 'adversarial', bits: 64, active: true },
  ]);
  expect(await closest('guitar', 9, 'subject', 16)).toEqual(['guitar']);
});
