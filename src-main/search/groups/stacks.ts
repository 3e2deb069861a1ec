import type { Library } from '../../library/library.ts';
import { indices } from '../../system/matrix.ts';
import { closeRows } from './close-rows.ts';
import { gather } from './gather.ts';
import { mayBeCopies, type Shots, shotsOf } from './shots.ts';
import { distance, readSketches } from './sketches.ts';

// Distances are between sketches. Unrelated photos are about 360 apart.
const COPIES = { within: 110, trees: 4 };
/** The closer in time two frames of one camera are, the less alike they need be. */
const BURSTS = [
  { seconds: 3, within: 220 },
  { seconds: 30, within: 150 },
];
/** A burst goes on past this many frames, less one, that show something else. */
const REACH = 4;

/** Gathers pictures that show one moment. Each stack is in the given order, and so are the stacks, by their first. */
export async function stacksOf(library: Library, pictureIds: number[]): Promise<number[][]> {
  const { ids, sketches } = await readSketches(library, pictureIds);
  const shots = await shotsOf(library.catalogue, ids);
  const alike = await closeRows(sketches, {
    ...COPIES,
    classes: shots.second,
    mayPair: (a, b) => mayBeCopies(shots, a, b),
  });
  const around = framesAround(shots);
  const stacks = gather(
    indices(ids.length),
    (row) => [...(alike.get(row) ?? []), ...around(row)],
    (top, rows) => rows.filter((row) => distance(sketches, top, row) <= greatestDistance(shots, top, row)),
  );
  const topOf = new Map<number, number>();
  for await (const rows of stacks) for (const row of rows.slice(1)) topOf.set(ids[row]!, ids[rows[0]!]!);
  return [...Map.groupBy(pictureIds, (id) => topOf.get(id) ?? id).values()];
}

function greatestDistance(shots: Shots, a: number, b: number): number {
  const { second, camera } = shots;
  const gap = second[a] && second[b] && camera[a] === camera[b] ? Math.abs(second[a] - second[b]) : Infinity;
  return BURSTS.find(({ seconds }) => gap <= seconds)?.within ?? (mayBeCopies(shots, a, b) ? COPIES.within : -1);
}

/** For a row, those that its camera took just before and after. */
function framesAround({ second, camera }: Shots): (row: number) => number[] {
  const inTime = indices(second.length)
    .filter((row) => second[row])
    .sort((a, b) => camera[a]! - camera[b]! || second[a]! - second[b]!);
  const places = new Int32Array(second.length);
  inTime.forEach((row, place) => (places[row] = place));
  return (row) => (second[row] ? inTime.slice(Math.max(0, places[row]! - REACH), places[row]! + REACH + 1) : []);
}
