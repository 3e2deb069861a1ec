import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanCodes, signsOf } from '../../src-main/hashing/hamming-scan.ts';

const code = fc.uint8Array({ minLength: 3, maxLength: 3 });
const distance = (a, b) =>
  a.reduce((sum, byte, index) => sum + (byte ^ b[index]).toString(2).replaceAll('0', '').length, 0);

test('a scan with signs for weights orders by Hamming distance, and ties by id', () => {
  const property = fc.property(
    fc.array(code, { size: 'medium' }),
    code,
    fc.integer({ min: 1, max: 12 }),
    (codes, query, count) => {
      const parts = codes.map((values, id) => ({ ids: Int32Array.of(id), values })).reverse();
      const naive = codes
        .map((other, id) => ({ id, score: 24 - 2 * distance(query, other) }))
        .sort((a, b) => b.score - a.score);
      expect(scanCodes(parts, signsOf(query), count)).toEqual(naive.slice(0, count));
    },
  );
  fc.assert(property, { seed: 1 });
});

test('one weighty bit outranks many slight ones', () => {
  const codes = { ids: Int32Array.of(7, 9), values: Uint8Array.of(0b11111110, 0b00000001) };
  expect(scanCodes([codes], Float32Array.of(10, 1, 1, 1, 1, 1, 1, 1), 2)).toEqual([
    { id: 9, score: 3 },
    { id: 7, score: -3 },
  ]);
});
