import { setTimeout } from 'node:timers/promises';
import pMap from 'p-map';
import { chunks } from '../../system/matrix.ts';

const [BATCH_MS, BATCH_SIZE] = [2_000, 1_000];
/** Results keep their order, so that one folder always gives the same ids, unless an item takes this long. */
const STRAGGLER_MS = 5_000;
/** No more work is begun while so many results wait to be taken. */
const MOST_WAITING = 4 * BATCH_SIZE;

/** Works on items, and groups the results for saving: often enough that photos show up soon, and that a crash loses little. */
export async function* inBatches<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  concurrency: number,
) {
  const [startedAt, finished] = [new Map<number, number>(), new Map<number, Result>()];
  const stop = new AbortController();
  const { signal } = stop;
  let [full, room] = [Promise.withResolvers<false>(), Promise.withResolvers<void>()];
  async function workOn(item: Item, index: number) {
    if (finished.size >= MOST_WAITING) {
      full.resolve(false);
      await room.promise;
    }
    startedAt.set(index, performance.now());
    finished.set(index, await work(item));
    startedAt.delete(index);
  }
  const all = pMap(items, workOn, { concurrency, signal }).then(() => true);
  try {
    for (let isOver = false; !isOver;) {
      isOver = await Promise.race([all, full.promise, setTimeout(BATCH_MS, false, { signal })]);
      const [awaited = Infinity] =
        startedAt.entries().find(([, time]) => performance.now() - time < STRAGGLER_MS) ?? [];
      const ready = [...finished].filter(([index]) => index < awaited).sort(([a], [b]) => a - b);
      for (const [index] of ready) finished.delete(index);
      full = Promise.withResolvers();
      if (finished.size < MOST_WAITING) {
        room.resolve();
        room = Promise.withResolvers();
      }
      for (const batch of chunks(ready, BATCH_SIZE)) yield batch.map(([, result]) => result);
    }
  } finally {
    stop.abort();
  }
}
