const BATCH_MS = 2_000;
const BATCH_SIZE = 1_000;

/** Groups a stream for saving: often enough that photos show up soon, and that a crash loses little. */
export async function* timedBatches<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  let due = performance.now() + BATCH_MS;
  for await (const item of items) {
    if (batch.push(item) < BATCH_SIZE && performance.now() < due) continue;
    yield batch;
    batch = [];
    due = performance.now() + BATCH_MS;
  }
  if (batch.length > 0) yield batch;
}
