import { randomBytes } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { connect } from '@lancedb/lancedb';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { VectorTable } from '../../src-main/library/vector-table.ts';
import { temporaryFolder } from '../support/files.ts';

const vectorOf = (id) => [id % 256, id >> 8];
const entries = (parts) =>
  parts
    .flatMap(({ ids, values }) => [...ids].map((id, row) => [id, [...values.subarray(2 * row, 2 * row + 2)]]))
    .sort(([a], [b]) => a - b);

test('rows are found by id through appends, deletions, compaction and reopening', async () => {
  const step = fc.oneof(
    { weight: 5, arbitrary: fc.record({ add: fc.integer({ min: 1, max: 200 }) }) },
    fc.record({ dropEvery: fc.integer({ min: 2, max: 30 }) }),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
    const store = await connect(temporaryFolder());
    const table = await VectorTable.open(store, 'test', 'uint8', 2);
    let [present, last] = [[], 0];
    for (const { add = 0, dropEvery = Infinity } of steps) {
      const ids = Int32Array.from({ length: add }, () => ++last);
      await table.append({ ids, values: Uint8Array.from([...ids].flatMap(vectorOf)) });
      await table.keepOnly((id) => id % dropEvery !== 0);
      present = [...present, ...ids].filter((id) => id % dropEvery !== 0);
      const asked = Array.from({ length: last / 7 + 2 }, (_, index) => 7 * index);
      expect(entries(await table.read(asked))).toEqual(
        present.filter((id) => id % 7 === 0).map((id) => [id, vectorOf(id)]),
      );
    }
    const scanned = [];
    await (await VectorTable.open(store, 'test', 'uint8', 2)).scan((rows) => scanned.push(rows));
    expect(entries(scanned)).toEqual(present.map((id) => [id, vectorOf(id)]));
  });
  await fc.assert(property, { seed: 1, numRuns: 4 });
});

test('compacting leaves no second copy of the rows on disk', async () => {
  const folder = temporaryFolder();
  const table = await VectorTable.open(await connect(folder), 'test', 'uint8', 2);
  for (let part = 0; part < 4; part++) {
    const ids = Int32Array.from({ length: 500 }, (_, row) => 500 * part + row);
    await table.append({ ids, values: Uint8Array.from([...ids].flatMap(vectorOf)) });
  }
  const files = () => globSync('*/data/*', { cwd: folder }).length;
  expect(files()).toBe(4);
  await table.tidy();
  expect(files()).toBe(1);
  expect(entries(await table.read([1_999]))).toEqual([[1_999, vectorOf(1_999)]]);
});

test('purging takes even a few deleted rows off the disk, and keeps the rest', async () => {
  const [folder, values] = [temporaryFolder(), randomBytes(100 * 1_024)];
  const table = await VectorTable.open(await connect(folder), 'test', 'uint8', 1_024);
  await table.append({ ids: Int32Array.from({ length: 100 }, (_, id) => id), values });
  const rowOf = (id) => values.subarray(1_024 * id, 1_024 * (id + 1));
  const isOnDisk = (id) => globSync(`${folder}/*/data/*`).some((file) => readFileSync(file).includes(rowOf(id)));
  await table.remove([7]);
  expect(isOnDisk(7)).toBe(true);
  await table.purge();
  expect([7, 8].map(isOnDisk)).toEqual([false, true]);
  for (const id of [0, 8]) expect(Buffer.from((await table.read([id]))[0].values)).toEqual(rowOf(id));
});
