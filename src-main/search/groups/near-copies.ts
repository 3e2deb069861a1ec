import { setImmediate } from 'node:timers/promises';
import type { Catalogue } from '../../library/catalogue.ts';
import type { Library } from '../../library/library.ts';
import { chunks } from '../../system/matrix.ts';
import type { Task } from '../../system/progress.ts';
import type { WorkerPool } from '../../system/worker-pool.ts';
import { type Closeness, closeRows } from './close-rows.ts';
import type * as DuplicateJobs from './duplicates-worker.ts';
import { gather } from './gather.ts';
import { mayBeCopies, type Shots, shotsOf } from './shots.ts';
import { readSketches } from './sketches.ts';

export type Inspector = WorkerPool<typeof DuplicateJobs>;

/** Distances between sketches: a pair within the first is always looked at, and one beyond the second never. */
const [NEAR, FAR] = [130, 280];
/** A small, rough copy can be as far from its original as similar photos are, but it stands out among its neighbours. */
const STANDS_OUT = 0.85;
const TREES = 32;
const [LISTED_AT_ONCE, COMPARED_AT_ONCE] = [4_096, 64];

/** Lists of pictures that are resized, recompressed or cropped copies of the first, which is the largest. */
export async function nearCopies(library: Library, inspector: Inspector, task: Task): Promise<number[][]> {
  const [{ catalogue }, { signal }] = [library, task];
  const pixelsOf = await comparablePictures(library, signal);
  const comparable = [...library.embeddings.image.table.ids.filter((id) => pixelsOf[id])];
  const { ids, sketches } = await readSketches(library, comparable, signal);
  const shots = await shotsOf(catalogue, ids);
  const links = await closeRows(sketches, candidatesAmong(shots), task);

  async function whichAreCopies(leader: number, rows: number[]) {
    const first = thumbnailOf(catalogue, ids[leader]!);
    const copies: number[] = [];
    for (const chunk of chunks(rows, COMPARED_AT_ONCE)) {
      const others = new Map(chunk.map((row) => [row, thumbnailOf(catalogue, ids[row]!)]));
      copies.push(...(await inspector.run('copiesAmong', { first, others }, { signal })));
    }
    return copies;
  }

  const largestFirst = [...links.keys()].sort((a, b) => pixelsOf[ids[b]!]! - pixelsOf[ids[a]!]! || a - b);
  const families: number[][] = [];
  let done = 0;
  for await (const rows of gather(largestFirst, (row) => links.get(row)!, whichAreCopies)) {
    task.report({ stage: 'compare', done: (done += rows.length), total: links.size });
    if (rows.length > 1) families.push(rows.map((row) => ids[row]!));
  }
  return families;
}

function candidatesAmong(shots: Shots): Closeness {
  const { second } = shots;
  return {
    within: FAR / STANDS_OUT,
    trees: TREES,
    classes: second,
    mayPair: (a, b) => mayBeCopies(shots, a, b),
    // A dated picture may pair with so few that any would stand out. Its undated copy finds it from the other side.
    isClose: ({ row, other, apart, eighth }) =>
      apart <= NEAR || (apart <= FAR && (second[row] ? second[other] !== 0 : apart <= STANDS_OUT * eighth)),
  };
}

/** By id, the pixels of each picture with a file that can be reached and is no RAW. Zero for the rest. */
async function comparablePictures({ catalogue }: Library, signal: AbortSignal): Promise<Float32Array> {
  const pixelsOf = new Float32Array((catalogue.value<number | null>`SELECT max(id) FROM pictures` ?? 0) + 1);
  for (let first = 0; first < pixelsOf.length; first += LISTED_AT_ONCE) {
    const page = catalogue.json<[id: number, pixels: number][]>`
      SELECT json_group_array(json_array(id, width * height)) FROM pictures
      WHERE id >= ${first} AND id < ${first + LISTED_AT_ONCE}
        AND EXISTS (SELECT 1 FROM photos WHERE picture_id = pictures.id AND NOT raw AND NOT offline)`;
    for (const [id, pixels] of page) pixelsOf[id] = pixels;
    await setImmediate(undefined, { signal });
  }
  return pixelsOf;
}

const thumbnailOf = (catalogue: Catalogue, pictureId: number) =>
  catalogue.get<DuplicateJobs.Thumbnail>`
    SELECT jpeg, min(width, height) AS shortSide FROM pictures JOIN thumbnails.jpegs ON picture_id = id WHERE id = ${pictureId}`;
