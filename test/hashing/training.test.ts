import { beforeAll, expect, test } from 'vitest';
import { tf } from '../../src-main/hashing/autograd.ts';
import { chooseReach } from '../../src-main/hashing/choose-reach.ts';
import { HashFunctions } from '../../src-main/hashing/hash-functions.ts';
import { Parameters } from '../../src-main/hashing/parameters.ts';
import { reduce } from '../../src-main/hashing/reduction.ts';
import { headsFromJson, headsToJson } from '../../src-main/hashing/stored-heads.ts';
import { randomNormal, useWasmBackend } from '../../src-main/hashing/tensorflow.ts';
import { buildBatch } from '../../src-main/hashing/ucgkanh/batch.ts';
import { createModel, lossOf } from '../../src-main/hashing/ucgkanh/model.ts';
import { PAPER_PRESETS } from '../../src-main/hashing/ucgkanh/presets.ts';
import { startingHeads } from '../../src-main/hashing/ucgkanh/starting-heads.ts';
import { prepare, trainUcgkanh } from '../../src-main/hashing/ucgkanh/train.ts';
import { retrieveByCodes } from '../../src-main/lab/retrieval.ts';
import { indices, mean, pickRows, sliceRows, stackRows } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { SMALL, topicPairs } from '../support/matrices.ts';

beforeAll(useWasmBackend);

const { topicOf, ...all } = topicPairs({ count: 160 });
const part = (start, count) => ({ image: sliceRows(all.image, start, count), text: sliceRows(all.text, start, count) });
const data = part(0, 128);

const VARIANTS = {
  ours: SMALL,
  library: { ...SMALL, rankingWeight: 3 },
  printed: { ...PAPER_PRESETS.coco, bits: 16, batchSize: 16, teacherWidth: 4, layers: 2, steps: 5 },
  gcn: { ...SMALL, messages: 'gcn', clusterCounts: [] },
};

/** A model and the loss of one batch of it. */
function oneStep(settings) {
  const parameters = new Parameters(new Random(1));
  const problem = prepare(data, settings, new Random(1));
  const model = createModel(problem.start, settings, parameters);
  const batch = buildBatch(problem, model.heads, indices(settings.batchSize), new Random(1));
  const loss = () => lossOf(model, batch, settings);
  return {
    model,
    loss,
    variables: parameters.trainable,
    gradients: tf.variableGrads(loss, parameters.trainable).grads,
  };
}

test('pairs that training never saw find their own topic, both ways, and the loss falls', async () => {
  const { heads, losses } = await trainUcgkanh(data, SMALL, { seed: 1 });
  for (const rankings of Object.values(retrieveByCodes(heads, part(128, 32), data, 10).rankings)) {
    expect(
      mean(rankings.flatMap((items, query) => items.map(({ id }) => topicOf[id] === topicOf[128 + query]))),
    ).toBeGreaterThan(0.95);
  }
  expect(losses.at(-1)).toBeLessThan(0.8 * losses[0]);
});

test.for(Object.keys(VARIANTS))(
  '%s: one seed gives one result, another seed another, and no tensor leaks',
  async (name) => {
    const before = tf.memory().numTensors;
    const run = async (seed) =>
      headsToJson((await trainUcgkanh(data, { ...VARIANTS[name], steps: 5 }, { seed })).heads);
    const [first, again, other] = [await run(1), await run(1), await run(2)];
    expect([first === again, first === other]).toEqual([true, false]);
    const stopped = trainUcgkanh(data, VARIANTS[name], { seed: 1, onStep: () => Promise.reject(new Error('stop')) });
    await expect(stopped).rejects.toThrow('stop');
    expect(tf.memory().numTensors).toBe(before);
  },
);

test('gradients reach every weight of the teacher and of the heads', () => {
  const { variables, gradients, model } = oneStep({ ...VARIANTS.library, layers: 2 });
  expect(variables.includes(model.teacher.layers[1].splines)).toBe(true);
  expect(
    variables.filter(({ name }) => !(gradients[name]?.norm().arraySync() > 1e-7)).map(({ shape }) => shape),
  ).toEqual([]);
});

test('the hypergraph and the splines both reach the heads, by way of the teacher', async () => {
  const headsWith = async (changes) =>
    (await trainUcgkanh(data, { ...SMALL, headWeight: 0, steps: 8, ...changes }, { seed: 1 })).heads.image.linear.data;
  const usual = await headsWith({});
  expect(await headsWith({ hyperedgeWeight: 0 })).not.toEqual(usual);
  expect(await headsWith({ messages: 'gcn' })).not.toEqual(usual);
});

// A sign has no slope to measure, so the terms that take one of another's output are left out here.
test.for(['ours', 'printed', 'gcn'])('%s: gradients agree with finite differences', (name) => {
  const { variables, gradients, loss } = oneStep({
    ...VARIANTS[name],
    imitationWeight: 0,
    headWeight: 1,
    pairWeight: 1,
    quantisationWeight: 0,
    temperature: 0.3,
  });
  const random = new Random(2);
  let checked = 0;
  for (const variable of variables.filter(({ name }) => gradients[name]?.norm().arraySync() > 0.01)) {
    const gradient = gradients[variable.name];
    const mixed = gradient
      .div(gradient.norm())
      .add(randomNormal(...variable.shape, 0.5 / Math.sqrt(variable.size), random));
    const start = variable.add(0);
    const step = Math.min(0.02, 0.005 / gradient.norm().arraySync());
    const at = (distance) => (variable.assign(start.add(mixed.mul(distance))), loss().arraySync());
    const measured = (at(step) - at(-step)) / (2 * step);
    variable.assign(start);
    expect(measured / gradient.mul(mixed).sum().arraySync()).toBeCloseTo(1, 1);
    checked++;
  }
  expect(checked).toBeGreaterThan(8);
});

test("an item's code is the same alone, in any batch, and after storage", async () => {
  const { heads } = await trainUcgkanh(data, { ...SMALL, steps: 10 }, { seed: 1 });
  using functions = new HashFunctions(heads);
  using stored = new HashFunctions(headsFromJson(headsToJson(heads)));
  const order = new Random(1).sample(indices(128));
  for (const modality of ['image', 'text']) {
    // Encoding takes one modality, so there is no partner that it could depend on.
    const alone = order.flatMap((item) => [...stored.encode(modality, pickRows(data[modality], [item]))]);
    expect([...functions.encode(modality, pickRows(data[modality], order))]).toEqual(alone);
  }
});

test.for([128, 5])('heads for %i reduced pairs become the same functions of the original features', (count) => {
  const few = part(0, count);
  const { pairs, restore } = reduce(few, 12);
  const small = startingHeads(pairs, SMALL, new Random(1));
  using reduced = new HashFunctions(small);
  using restored = new HashFunctions(restore(small));
  for (const modality of ['image', 'text']) {
    const expected = [...reduced.outputs(modality, pairs[modality]).data].map((value) => expect.closeTo(value, 3));
    expect([...restored.outputs(modality, few[modality]).data]).toEqual(expected);
  }
});

test('the reduction keeps what the modalities share, though what one alone sees varies more', () => {
  const random = new Random(1);
  const shared = indices(2_000).map(() => random.normal());
  const side = () => stackRows(shared.map((value) => Float32Array.of(2 * random.normal(), value, random.normal())));
  const { data: kept } = reduce({ image: side(), text: side() }, 1).pairs.image;
  expect(Math.abs(mean(shared.map((value, pair) => value * kept[pair])))).toBeGreaterThan(0.9);
});

test('of the way from the starting heads to the trained, the best scoring share is kept', async () => {
  const { heads, start } = await trainUcgkanh(data, { ...VARIANTS.library, steps: 5 }, { seed: 1 });
  const weightOf = ({ text }) => text.linear.data[0];
  const halfway = (weightOf(start) + weightOf(heads)) / 2;
  const chosen = chooseReach(start, heads, (tried) => -Math.abs(weightOf(tried) - halfway));
  expect(weightOf(chosen.heads)).toBeCloseTo(halfway, 6);
  expect(headsToJson(chooseReach(start, heads, () => 1).heads)).toBe(headsToJson(heads));
});

test('a warm start goes on from the heads that it is given', async () => {
  const { heads } = await trainUcgkanh(data, VARIANTS.library, { seed: 1 });
  const distanceFromThem = async (warm) => {
    const next = await trainUcgkanh(data, { ...VARIANTS.library, steps: 2, learningRate: 1e-4 }, { seed: 1, warm });
    return Math.max(...next.heads.text.linear.data.map((value, at) => Math.abs(value - heads.text.linear.data[at])));
  };
  expect(await distanceFromThem(heads)).toBeLessThan(1e-3);
  expect(await distanceFromThem(undefined)).toBeGreaterThan(1e-2);
});
