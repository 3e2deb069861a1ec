import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useWasmBackend } from '../../src-main/hashing/tensorflow.ts';
import { classificationScores, recallScores } from '../../src-main/lab/feature-scores.ts';
import { meanAveragePrecision } from '../../src-main/lab/metrics.ts';
import { closestCodes } from '../../src-main/lab/retrieval.ts';
import { checkForTokens } from '../../src-main/lab/token-features.ts';
import { wholeRankings } from '../../src-main/lab/whole-ranking.ts';
import { indices, stackRows } from '../../src-main/system/matrix.ts';
import { hashlight } from '../support/command.ts';
import { featureFile } from '../support/feature-file.ts';
import { temporaryFolder } from '../support/files.ts';

const library = temporaryFolder();
const matrix = (rows) => stackRows(rows.map((row) => Float32Array.from(row)));
const QUICK = ['steps=25', 'sequenceWidth=8', 'headWidth=16', 'batchSize=32', 'learningRate=0.03'].flatMap(
  (setting) => ['--set', setting],
);
const evaluate = (file, ...options) =>
  hashlight(library, [
    'evaluate',
    file,
    '--method',
    'adversarial',
    '--bits',
    '16',
    '--backend',
    'wasm',
    '--json',
    ...QUICK,
    ...options,
  ]);

test('mAP over the whole ranking is that of sorting every code', () => {
  const codes = fc.uint8Array({ minLength: 40, maxLength: 40 });
  const labelLists = fc.array(fc.subarray(['a', 'b', 'c'], { minLength: 1 }), { minLength: 20, maxLength: 20 });
  const split = { query: indices(4), database: indices(20).slice(4) };
  fc.assert(
    fc.property(codes, labelLists, (bytes, labels) => {
      const [query, database] = [bytes.subarray(0, 8), bytes.subarray(8)];
      const hits = closestCodes(query, database, 16, 16).map((items, pair) =>
        items.map(({ id }) => labels[4 + id].some((label) => labels[pair].includes(label))),
      );
      const both = { query: { image: query, text: query }, database: { image: database, text: database } };
      const { map, precisions } = wholeRankings(both, { labels, split }).imageToText;
      expect(map).toBeCloseTo(meanAveragePrecision(hits, Infinity), 9);
      const atLastHit = hits.map((row) => row.filter(Boolean).length / (row.lastIndexOf(true) + 1) || 0);
      expect(precisions.at(-1)).toBeCloseTo(atLastHit.reduce((a, b) => a + b) / 4, 9);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('R@K, accuracy and F1 are as worked out by hand', async () => {
  await useWasmBackend();
  const recalls = recallScores({
    image: matrix([
      [1, 0],
      [0.8, 0.6],
    ]),
    text: matrix([
      [1, 0],
      [0, 1],
    ]),
  });
  expect(recalls).toMatchObject({ imageToText1: 0.5, textToImage1: 1, imageToText5: 1, meanRecall: 5.5 / 6 });
  const scores = classificationScores(
    matrix([
      [2, 1],
      [-1, -2],
      [1, 3],
    ]),
    [[0, 1], [0], [0]],
  );
  expect(scores).toEqual({ accuracy: 2 / 3, macroF1: expect.closeTo(5 / 6), weightedF1: expect.closeTo(11 / 12) });
});

test("--all gives the paper's experiments, and a report that says who sees labels", async () => {
  const { rows, code } = await evaluate(
    featureFile('topics.mat', (topic) => topic),
    '--all',
  );
  expect(code).toBe(0);
  const [main, model] = [rows[0], rows.find(({ model }) => model === 'feature model')];
  for (const score of [
    main.imageToText,
    main.textToImage,
    main.wholeRanking.imageToText,
    model.accuracy,
    model.macroF1,
    model.imageToText10,
  ])
    expect(score).toBeGreaterThan(0.8);
  expect(['ablation', 'sweep', 'model'].map((key) => rows.filter((row) => row[key]).length)).toEqual([4, 8, 4]);
  const report = readFileSync(join(main.run, 'report.html'), 'utf8');
  for (const words of [
    'sees the labels',
    'whole ranking',
    'Precision and recall',
    'without channel attention',
    'aria-label="β"',
    'macro F1',
    'Case study',
  ])
    expect(report).toContain(words);
});

test("the queries' labels never reach training", async () => {
  const headsWith = async (labelOf) => {
    const { rows } = await evaluate(featureFile('topics.mat', labelOf));
    return readFileSync(join(rows[0].run, 'adversarial-16.heads.json'), 'utf8');
  };
  expect(await headsWith((topic, pair) => (pair < 120 ? topic : 7))).toBe(await headsWith((topic) => topic));
});

test('training pairs with no label are left out', async () => {
  const oneHot = (topic, pair) => indices(4).map((label) => Number(label === topic && pair !== 5));
  const { rows } = await evaluate(featureFile('topics.mat', oneHot));
  expect(rows[0].imageToText).toBeGreaterThan(0.8);
});

test('BERT and DenseNet are refused, before any download, for a set of features or one that would not fit', async () => {
  const { code, stderr } = await evaluate(
    featureFile('topics.mat', (topic) => topic),
    '--features',
    'bert-densenet',
  );
  expect([code, stderr]).toEqual([1, expect.stringContaining('has features of its own')]);
  expect(() => checkForTokens({ name: 'NUS-WIDE', image: [], text: [], labels: indices(186_577) })).toThrow('4 GB');
});
