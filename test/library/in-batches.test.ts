import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inBatches } from '../../src-main/library/indexing/in-batches.ts';
import { indices } from '../../src-main/system/matrix.ts';

test('work does not run far ahead of saving, and its results keep their order', async () => {
  const [items, saved] = [indices(30_000), []];
  let begun = 0;
  for await (const batch of inBatches(items, async (item) => (begun++, item), 4)) {
    await setImmediate();
    expect(begun - saved.length).toBeLessThan(10_000);
    saved.push(...batch);
  }
  expect(saved).toEqual(items);
});
