import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CodeBank, signsOf } from '../../src-main/hashing/code-bank.ts';

const distance = (a, b) =>
  a.reduce((sum, byte, index) => sum + (byte ^ b[index]).toString(2).replaceAll('0', '').length, 0);

test.for([8, 24, 512])('a scan of %i bits orders by Hamming distance, and ties by id, as codes come and go', (bits) => {
  const code = fc.uint8Array({ minLength: bits / 8, maxLength: bits / 8 });
  const item = fc.record({ id: fc.nat(140_000), code, isRemoved: fc.boolean(), isAllowed: fc.boolean() });
  const items = fc.uniqueArray(item, { selector: ({ id }) => id, size: 'medium' });
  const property = fc.property(items, code, fc.nat(12), fc.boolean(), (items, query, count, isFiltered) => {
    const bank = new CodeBank(bits);
    const allowed = new Uint8Array(1 + Math.max(0, ...items.map(({ id, isAllowed }) => (isAllowed ? id : 0))));
    for (const { id, code, isAllowed } of items) {
      bank.add({ ids: Int32Array.of(id), values: code });
      allowed[id] = Number(isAllowed);
      bank.scan(signsOf(code), 3, allowed);
    }
    bank.remove(items.flatMap(({ id, isRemoved }) => (isRemoved ? id : [])));
    const naive = items
      .filter(({ isRemoved, isAllowed }) => !isRemoved && (isAllowed || !isFiltered))
      .map(({ id, code }) => ({ id, score: bits - 2 * distance(query, code) }))
      .sort((a, b) => b.score - a.score || a.id - b.id);
    expect(bank.scan(signsOf(query), count, isFiltered ? allowed : undefined)).toEqual(naive.slice(0, count));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('every code of a full bank can be found, from the equal one to its opposite', () => {
  const ids = Int32Array.from({ length: 256 }, (_, id) => id);
  const found = new CodeBank(8).add({ ids, values: Uint8Array.from(ids) }).scan(signsOf(Uint8Array.of(0xff)), 1_000);
  expect(found.map(({ id, score }) => 8 - 2 * distance([id], [0xff]) - score)).toEqual(Array(256).fill(0));
  expect([found[0].id, found.at(-1).id]).toEqual([255, 0]);
});

test('one weighty bit outranks many slight ones', () => {
  const bank = new CodeBank(8).add({ ids: Int32Array.of(7, 9), values: Uint8Array.of(0b11111110, 0b00000001) });
  expect(bank.scan(Float32Array.of(31, 1, 1, 1, 1, 1, 1, 1), 2)).toEqual([
    { id: 9, score: 24 },
    { id: 7, score: -24 },
  ]);
});

test('further bits count only where they have weights', () => {
  const ids = Int32Array.of(3, 5_000, 70_017);
  const bank = new CodeBank(8, 16).add({ ids, values: Uint8Array.of(0xff, 0, 0, 0x0f, 0xff, 0xff, 0, 0x0f, 0) });
  const scores = (...query) => bank.scan(signsOf(Uint8Array.from(query)), 3).map(({ id, score }) => [id, score]);
  expect(scores(0xff).flat()).toEqual([3, 8, 5_000, 0, 70_017, -8]);
  expect(scores(0xff, 0xff, 0xff).flat()).toEqual([5_000, 16, 3, -8, 70_017, -16]);
});
