import { beforeAll, expect, test } from 'vitest';
import { tf } from '../../src-main/hashing/autograd.ts';
import { itqProjection } from '../../src-main/hashing/itq.ts';
import { crossProduct, ridgedGram, squareRoots } from '../../src-main/hashing/linear-algebra.ts';
import { randomNormal, toMatrix, toTensor, useWasmBackend } from '../../src-main/hashing/tensorflow.ts';
import { attention, cubicSpline } from '../../src-main/hashing/ucgkanh/graph-kan.ts';
import { buildHypergraph, positives, propagation } from '../../src-main/hashing/ucgkanh/hypergraph.ts';
import { hyperedgeContrast, pairContrast } from '../../src-main/hashing/ucgkanh/losses.ts';
import { LIBRARY_PRESET } from '../../src-main/hashing/ucgkanh/presets.ts';
import { adjacency, pairFeatures, sharpen } from '../../src-main/hashing/ucgkanh/similarity-graph.ts';
import { Random } from '../../src-main/system/random.ts';
import { topicPairs } from '../support/matrices.ts';

beforeAll(useWasmBackend);

const matrix = (rows) => tf.tensor2d(rows);
const closeTo = (value) => (Array.isArray(value) ? value.map(closeTo) : expect.closeTo(value, 4));
const expectValues = (tensor, values) => expect(tensor.arraySync()).toEqual(closeTo(values));

test('Eq. 1-2 mix the two cosines and pass them through the kernel', () => {
  // prettier-ignore
  const [image, text] = [matrix([[2, 0], [0, 3]]), matrix([[1, 0], [5, 0]])];
  const settings = { imageShare: 0.6, exponentialShare: 0.2 };
  const pairs = pairFeatures({ image, text }, settings);
  const s = (s1) => 0.8 * Math.exp(-2 * (1 - s1) ** 2) + (0.2 * Math.exp(Math.exp(-2 * (1 - s1) ** 2))) / 4;
  expectValues(sharpen(pairs.matMul(pairs.transpose()), 0.5, 2, settings).gather(0), [s(1), s(0.4)]);
});

// prettier-ignore
const S = [[1, 0.8, 0.1], [0.8, 1, 0.3], [0.1, 0.3, 1]];

test('Eq. 3-6: a node attends to its strongest neighbours and its partner, and to nothing else', () => {
  const a = adjacency(matrix(S), { neighbours: 1 });
  expectValues(a.gather(2), [0, 0.3, 1, 0, 0, 1]);
  const indifferent = { query: tf.zeros([2, 2]), key: tf.zeros([2, 2]) };
  const weights = attention(indifferent, tf.ones([6, 2]), a.add(1e-30).log());
  expectValues(weights.gather(2), [0, 0.3 / 2.3, 1 / 2.3, 0, 0, 1 / 2.3]);
});

test('Eq. 7-10 and 15 join the nodes of a hyperedge, in both modalities', () => {
  // prettier-ignore
  const h = matrix([[1, 0], [1, 0], [0, 1]]);
  const share = 0.9 / 4;
  expectValues(propagation(h, matrix(S)).gather(0), [share, share, 0]);
  expectValues(positives(h).gather(0), [0, 1, 0, 1, 1, 0]);
});

test('spectral clustering finds hyperedges that each hold one topic', () => {
  const { image, text, topicOf } = topicPairs({ count: 200 });
  const settings = { ...LIBRARY_PRESET, clusterCounts: [12] };
  const pairs = pairFeatures({ image: toTensor(image), text: toTensor(text) }, settings);
  const [clusters] = buildHypergraph(toMatrix(pairs), settings, new Random(1)).clusterings;
  const members = [...Map.groupBy(topicOf, (_, pair) => clusters[pair]).values()];
  expect(members.map((topics) => new Set(topics).size)).toEqual(members.map(() => 1));
});

test("Eq. 12's spline has the cubic B-spline's values and slopes", () => {
  const x = matrix([[-3, -1, 0, 0.5, 1.5]]);
  expectValues(cubicSpline(x), [[0, 1 / 6, 2 / 3, 23 / 48, 1 / 48]]);
  expectValues(tf.grad((at) => cubicSpline(at).sum())(x), [[0, 0.5, 0, -0.625, -0.125]]);
});

test('Eq. 14 and 16 agree with the sums written out', () => {
  const codes = tf.eye(2);
  expectValues(pairContrast(codes, codes, 0.5), -2 * Math.log(Math.exp(2) / (Math.exp(2) + 1)));
  const loss = hyperedgeContrast(tf.concat([codes, codes]), positives(tf.eye(2)), 0.5);
  expectValues(loss, -Math.log(Math.exp(2) / (Math.exp(2) + 2)));
});

test('a square root times itself is the matrix, and times the inverse root the identity', () => {
  const gram = ridgedGram(randomNormal(5, 12, 1, new Random(1)), 0.05);
  const { root, inverseRoot } = squareRoots(gram, 14);
  expect(root.matMul(root).sub(gram).abs().max().arraySync()).toBeLessThan(1e-3);
  expect(root.matMul(inverseRoot).sub(tf.eye(12)).abs().max().arraySync()).toBeLessThan(1e-3);
});

test.for([1, 300])('ITQ on %i rows gives an orthonormal projection', (rows) => {
  const projection = itqProjection(randomNormal(rows, 32, 1, new Random(1)), 16, new Random(2));
  expect(crossProduct(projection, projection).sub(tf.eye(16)).abs().max().arraySync()).toBeLessThan(0.01);
});

test('ITQ turns the corners of a cube onto the axes', () => {
  const random = new Random(1);
  const corners = randomNormal(500, 4, 1, random).sign();
  const tilt = itqProjection(randomNormal(50, 12, 1, random), 4, random).transpose();
  const points = corners.matMul(tilt);
  const distanceFromCorner = points
    .matMul(itqProjection(points, 4, random))
    .abs()
    .sub(1)
    .abs()
    .mean();
  expect(distanceFromCorner.arraySync()).toBeLessThan(0.05);
});
