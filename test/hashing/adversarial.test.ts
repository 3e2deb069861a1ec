import { beforeAll, expect, test } from 'vitest';
import { AdamW } from '../../src-main/hashing/adamw.ts';
import { adversarialLoss, createDiscriminators } from '../../src-main/hashing/adversarial/adversaries.ts';
import { channelMask, gatedAttention } from '../../src-main/hashing/adversarial/attention.ts';
import { logisticLoss, pairwiseLoss, quantisationLoss } from '../../src-main/hashing/adversarial/losses.ts';
import { adversarialPreset } from '../../src-main/hashing/adversarial/presets.ts';
import { trainAdversarial } from '../../src-main/hashing/adversarial/train.ts';
import { tf } from '../../src-main/hashing/autograd.ts';
import { HashFunctions } from '../../src-main/hashing/hash-functions.ts';
import { Parameters } from '../../src-main/hashing/parameters.ts';
import { reduce } from '../../src-main/hashing/reduction.ts';
import { headsFromJson, headsToJson } from '../../src-main/hashing/stored-heads.ts';
import { randomNormal, useWasmBackend } from '../../src-main/hashing/tensorflow.ts';
import { retrieveByCodes } from '../../src-main/lab/retrieval.ts';
import { mean, sliceRows } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { topicPairs } from '../support/matrices.ts';

beforeAll(useWasmBackend);

const SMALL = {
  ...adversarialPreset('ours', 768),
  bits: 16,
  sequenceWidth: 16,
  spread: 2,
  headWidth: 16,
  batchSize: 32,
  steps: 40,
  learningRate: 0.02,
};
const { topicOf, ...all } = topicPairs({ count: 160, topics: 6 });
const part = (start, count) => ({ image: sliceRows(all.image, start, count), text: sliceRows(all.text, start, count) });
// A label joins three topics, which nothing but the labels can tell.
const labelOf = (pair) => topicOf[pair] % 2;
const labels = topicOf.map((_, pair) => [labelOf(pair)]);
const labelled = (pairs, tokens = 1) => ({ ...pairs, tokens, labels: { image: labels, text: labels }, labelCount: 2 });
const expectClose = (tensor, values) =>
  expect([...tensor.dataSync()]).toEqual(values.map((value) => expect.closeTo(value, 4)));
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

test('Eq. 4-5 give what they give by hand, for a sequence of two numbers', () => {
  const one = (value) => tf.tensor2d([[value]]);
  const unit = {
    gate: one(1),
    value: one(2),
    shared: one(3),
    mix: one(0.5),
    queryScale: one(2),
    queryOffset: one(1),
    keyScale: one(-1),
    keyOffset: one(4),
    positionBias: tf.tensor2d([
      [0, 1],
      [2, -9],
    ]),
  };
  const [x, silu] = [[1, -0.5], (value) => value * sigmoid(value)];
  const attention = (i, j) =>
    Math.max(0, ((2 * silu(3 * x[i]) + 1) * (4 - silu(3 * x[j]))) / 2 + [0, 1, 2, -9][2 * i + j]) ** 2;
  const expected = x.map(
    (own, i) => own + 0.5 * silu(own) * (attention(i, 0) * silu(2 * x[0]) + attention(i, 1) * silu(2 * x[1])),
  );
  expectClose(gatedAttention(unit, tf.tensor3d(x, [1, 2, 1])), expected);
});

test('Eq. 7 adds what the mean and the maximum of each channel say', () => {
  const weights = { squeeze: tf.tensor2d([[1], [-1]]), excite: tf.tensor2d([[0.5, -1]]) };
  expectClose(
    channelMask(
      weights,
      tf.tensor3d([
        [
          [4, 0],
          [0, 1],
        ],
      ]),
    ),
    [sigmoid(0.5 * 4.5), sigmoid(-4.5)],
  );
});

test('Eq. 14 is as printed under the paper preset', () => {
  const codes = { image: tf.tensor2d([[1, 0.5]]), text: tf.tensor2d([[0.5, -0.75]]) };
  const theta = (0.5 - 0.375) / 2;
  const loss = (similar) => pairwiseLoss(codes, tf.tensor2d([[similar]]), adversarialPreset('paper', 2));
  expectClose(tf.stack([loss(1), loss(0)]), [Math.log(1 + Math.exp(theta)) - theta, Math.log(1 + Math.exp(theta))]);
  expectClose(quantisationLoss(codes), [1.5 ** 2 + 0.5 ** 2 + 0.25 ** 2]);
});

test("our own gradients of a maximum, a batch of products and the logistic loss are the functions' slopes", () => {
  const start = randomNormal(6, 4, 1, new Random(1)).reshape([2, 3, 4]);
  const loss = (x) =>
    logisticLoss(tf.matMul(x, x.mul(x).transpose([0, 2, 1])).max(1), tf.tensor2d([1, 0, 0, 1, 1, 0], [2, 3]));
  const gradient = tf.grad(loss)(start).dataSync();
  gradient.forEach((slope, at) => {
    const nudge = tf.oneHot(at, 24).cast('float32').reshape([2, 3, 4]).mul(0.003);
    expect(slope).toBeCloseTo((loss(start.add(nudge)).arraySync() - loss(start.sub(nudge)).arraySync()) / 0.006, 2);
  });
});

test("the discriminators' gain is the generators' loss", () => {
  using parameters = new Parameters(new Random(1));
  const discriminators = createDiscriminators(SMALL, parameters);
  const around = (centre) => randomNormal(8, 16, 0.3, new Random(1)).add(centre);
  const generated = {
    image: { relevant: around(1), irrelevant: around(0) },
    text: { relevant: around(-1), irrelevant: around(0) },
  };
  const lossOf = (side) => adversarialLoss(side, discriminators, generated, SMALL);
  using optimiser = new AdamW(parameters.trainable, 0);
  for (let step = 0; step < 20; step++) optimiser.minimise(() => lossOf('discriminators'), 0.02);
  expect(lossOf('discriminators').arraySync()).toBeLessThan(0.2);
  expect(lossOf('generators').arraySync()).toBeGreaterThan(4);
});

test.for([1, 4])('with %i tokens a row, new pairs find their own label both ways', async (tokens) => {
  const { heads } = await trainAdversarial(labelled(part(0, 128), tokens), { ...SMALL, steps: 80 }, { seed: 1 });
  for (const rankings of Object.values(retrieveByCodes(heads, part(128, 32), part(0, 128), 60).rankings)) {
    const hits = rankings.flatMap((items, query) => items.map(({ id }) => labelOf(id) === labelOf(128 + query)));
    expect(mean(hits)).toBeGreaterThan(0.9);
  }
});

test('a seed gives one result, which every part of the method changes, and no tensor leaks', async () => {
  const before = tf.memory().numTensors;
  const run = async (changes, seed = 1) =>
    headsToJson((await trainAdversarial(labelled(part(0, 128)), { ...SMALL, steps: 3, ...changes }, { seed })).heads);
  const results = [await run({}), await run({}, 2), await run({ channelAttention: false })];
  for (const name of ['inter', 'intra', 'adversary', 'quantisation', 'closest', 'label'])
    results.push(await run({ [`${name}Weight`]: 0 }));
  expect(new Set(results).size).toBe(results.length);
  expect(await run({})).toBe(results[0]);
  expect(tf.memory().numTensors).toBe(before);
});

test('an item gets the same code alone as in a batch, once stored, and through a reduction', async () => {
  const reduction = reduce(part(0, 128), 8);
  const { heads } = await trainAdversarial(labelled(reduction.pairs), { ...SMALL, steps: 5 }, { seed: 1 });
  using reduced = new HashFunctions(heads);
  using restored = new HashFunctions(headsFromJson(headsToJson(reduction.restore(heads))));
  const alone = restored.outputs('image', sliceRows(all.image, 7, 1));
  expectClose(tf.tensor(alone.data), [...sliceRows(reduced.outputs('image', reduction.pairs.image), 7, 1).data]);
});
