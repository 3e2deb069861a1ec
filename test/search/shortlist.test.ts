import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Trainer } from '../../src-main/hashing/trainer.ts';
import { Hashers } from '../../src-main/library/hashers.ts';
import { openLibrary } from '../../src-main/library/library.ts';
import { isTrainingDue, trainLibrary } from '../../src-main/library/train-library.ts';
import { rank, rankByCode } from '../../src-main/search/ranking.ts';
import { loadVocabulary } from '../../src-main/encoders/vocabulary.ts';
import { indices, rowOf, sliceRows, unitLength } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { quietly } from '../support/engine.ts';
import { temporaryFolder } from '../support/files.ts';

// The stores, the training and the ranking are real. Blends of vocabulary terms stand in for photos' embeddings.
const random = new Random(1);
const { embeddings: terms } = await loadVocabulary();
const term = () => rowOf(terms, random.pick(indices(terms.rows)));
const blend = (a = term(), b = term()) => unitLength(a.map((value, index) => value + b[index]));

const folder = temporaryFolder();
let library, hashers;
let lastId = 0;

const open = async () => (hashers = new Hashers((library = await openLibrary(folder))));
const close = async () => (await hashers[Symbol.asyncDispose](), library[Symbol.dispose]());
const add = (embeddings) => library.embeddings.image.add(embeddings.map((embedding) => ({ id: ++lastId, embedding })));
const addBlends = (count) => add(indices(count).map(() => blend()));
const train = (options, task) => trainLibrary(library, hashers, { backend: 'wasm', ...options }, task);
function find(embedding, how = 'default', more = {}) {
  const aim = {
    queries: [{ modality: 'text', embedding }],
    scoring: { vectors: [embedding], scoresOf: (_, [cosines]) => cosines },
  };
  return rank({ library, hashers }, { ...aim, ...more }, 'image', { top: 10, rank: how });
}

beforeAll(open);
afterAll(close);

test('codes learned from a handful of photos are not relied on once there are thousands', async () => {
  await addBlends(5);
  await train({ bits: 128 }, quietly);
  expect(await isTrainingDue(library, hashers)).toBe(false);
  await addBlends(1_995);
  expect(await isTrainingDue(library, hashers)).toBe(true);
  expect((await find(term())).reranked).toBe(2_000);
});

test('a training that is stopped leaves the codes as they were', async () => {
  const before = hashers.list();
  const stop = new AbortController();
  const training = train({}, { ...quietly, signal: stop.signal, report: ({ done }) => done > 0 && stop.abort() });
  await expect(training).rejects.toThrow(/abort/);
  expect(hashers.list()).toEqual(before);
});

test('after training, a short list holds nearly all of the exact top ten, with the same scores', async () => {
  await train({}, quietly);
  expect((await library.vectors.listTables()).tables.filter((name) => name.startsWith('codes')).length).toBe(2);
  let found = 0;
  for (const query of indices(30).map(term)) {
    const [fast, exact] = [await find(query), await find(query, 'exact')];
    expect(fast.reranked).toBe(300);
    found += exact.best.filter((item) =>
      fast.best.some(({ id, score }) => id === item.id && score === item.score),
    ).length;
  }
  expect(found / 300).toBeGreaterThan(0.95);
});

test.for([5, 400])('a filter that lets %i photos through loses none of its best to the shortlist', async (count) => {
  const query = term();
  const everything = await library.embeddings.image.best(
    { vectors: [query], scoresOf: (_, [cosines]) => cosines },
    lastId,
  );
  const allowed = new Uint8Array(lastId + 1);
  for (const { id } of everything.slice(-count)) allowed[id] = 1;
  expect((await find(query, 'default', { allowed })).best).toEqual(everything.slice(-count).slice(0, 10));
});

test('photos added or removed since training are found, or gone, at once and after reopening', async () => {
  const query = blend();
  await add([query]);
  expect(await isTrainingDue(library, hashers)).toBe(false);
  const withNew = await find(query);
  expect(withNew.best[0].id).toBe(lastId);
  await close();
  await open();
  expect(await find(query)).toEqual(withNew);
  await library.embeddings.image.table.keepOnly((id) => id !== lastId);
  const closest = await rankByCode({ library, hashers }, { modality: 'text', embedding: query }, 'image', { top: 10 });
  expect(closest.map(({ id }) => id)).not.toContain(lastId);
});

test('codes that shortlist worse than those in use do not replace them', async () => {
  const before = hashers.active();
  // The training is real, but is cut down to five photos.
  vi.spyOn(Trainer.prototype, 'train').mockImplementationOnce(function (job, request, task) {
    const { images, captions, captionsOf } = request.training;
    const training = { images: sliceRows(images, 0, 5), captions, captionsOf: captionsOf.slice(0, 5) };
    return this.train(job, { ...request, training }, task);
  });
  const notes = [];
  await train({}, { ...quietly, note: (text) => notes.push(text) });
  expect(notes.at(-1)).toMatch(/The old stay/);
  expect(hashers.active().id).toBe(before.id);
});

test('training comes due when photos of another kind arrive, and not for more of the same', async () => {
  await addBlends(300);
  expect(await isTrainingDue(library, hashers)).toBe(false);
  const other = unitLength(blend().map(() => random.normal()));
  await add(indices(150).map(() => blend(other)));
  expect(await isTrainingDue(library, hashers)).toBe(true);
});

test('a large library refines its codes, which then find more than the learnt bits alone, also once reopened', async () => {
  await addBlends(18_000);
  await train({}, quietly);
  await close();
  await open();
  expect(hashers.active()).toMatchObject({ bits: 128, isRefined: true });
  const [index, added] = [hashers.indexOf(hashers.active()), blend()];
  await add([added]);
  expect((await find(added)).best[0].id).toBe(lastId);

  const found = { refined: 0, learnt: 0 };
  for (const embedding of indices(20).map(() => blend())) {
    const [query, exact] = [{ modality: 'text', embedding }, (await find(embedding, 'exact')).best];
    const hits = (ids) => exact.filter(({ id }) => ids.includes(id)).length;
    found.refined += hits(await index.shortlist([query], 'image', [{ places: 50 }]));
    found.learnt += hits((await index.closest(query, 'image', 50)).map(({ id }) => id));
  }
  expect(found.refined / 200).toBeGreaterThan(0.9);
  expect(found.refined).toBeGreaterThan(found.learnt + 20);
  expect(await index.closest({ modality: 'image', embedding: added }, 'image', 1)).toEqual([{ id: lastId, score: 1 }]);
  const { code, byId } = await index.codesOf({ modality: 'image', embedding: added }, 'image', [1, lastId]);
  expect([code.length, byId.get(lastId)]).toEqual([16, code]);
});
