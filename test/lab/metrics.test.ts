import { expect, test } from 'vitest';
import { meanAveragePrecision, precisionCurve } from '../../src-main/lab/metrics.ts';
import { indices } from '../../src-main/system/matrix.ts';

const hitsAt = (...ranks) => indices(60).map((rank) => ranks.includes(rank + 1));

test('mAP@50 averages over the hits within the top 50, and a query with none scores 0', () => {
  expect(meanAveragePrecision([hitsAt(1, 4, 51)])).toBe((1 / 1 + 2 / 4) / 2);
  expect(meanAveragePrecision([hitsAt(50), hitsAt(51)])).toBe(1 / 50 / 2);
});

test('a precision curve goes as deep as the database does', () => {
  expect(precisionCurve([hitsAt(1, 4), hitsAt(2, 3)])).toEqual([
    { depth: 1, precision: 0.5 },
    { depth: 10, precision: 0.2 },
    { depth: 50, precision: 0.04 },
  ]);
});
