import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import {
  cellOf,
  cellsAround,
  distanceFrom,
  type Gazetteer,
  GAZETTEER_FILE,
  MOST_RADIUS_KM,
  STEPS_A_DEGREE,
} from './gazetteer.ts';
import type { Position } from './metadata.ts';

/** How far past its edge a town lends its name to a photo, and how far it lends its region's. */
const TOWN_REACH_KM = 30;
const REGION_REACH_KM = 150;

function runningTotals(differences: number[], unit = 1): Float32Array {
  let total = 0;
  return new Float32Array(differences).map((difference) => (total += difference) / unit);
}

function loadTowns() {
  const stored = JSON.parse(brotliDecompressSync(readFileSync(GAZETTEER_FILE)).toString()) as Gazetteer;
  const [lat, lon] = [runningTotals(stored.lat, STEPS_A_DEGREE), runningTotals(stored.lon, STEPS_A_DEGREE)];
  const cells = new Map<number, { start: number; end: number }>();
  for (let town = 0; town < lat.length; town++) {
    const cell = cellOf(lat[town]!, lon[town]!);
    if (!cells.has(cell)) cells.set(cell, { start: town, end: town });
    cells.get(cell)!.end++;
  }
  return { ...stored, lat, lon, region: runningTotals(stored.region), cells };
}

type Towns = ReturnType<typeof loadTowns>;
let loaded: Towns | undefined;

/** A town is a disc. This is the one that the position is deepest in, or else the one whose edge is nearest. */
function townNear({ cells, lat, lon, radii }: Towns, position: Position, reachKm: number): number | undefined {
  const distanceTo = distanceFrom(position);
  let [best, least]: [number | undefined, number] = [undefined, reachKm];
  for (const cell of cellsAround(position, reachKm + MOST_RADIUS_KM)) {
    const { start = 0, end = 0 } = cells.get(cell) ?? {};
    for (let town = start; town < end; town++) {
      const distance = distanceTo(lat[town]!, lon[town]!);
      const radius = radii[town]! / 10;
      const remoteness = distance < radius ? distance / radius - 1 : distance - radius;
      if (remoteness < least) [best, least] = [town, remoteness];
    }
  }
  return best;
}

/** `Town, Region, Country`, in English. Far from any town it is `Region, Country`, and on the open sea nothing. */
export function placeOf(gps: Position): string | undefined {
  const towns = (loaded ??= loadTowns());
  const regionOf = (town: number) => towns.regions[towns.region[town]!]!;
  const near = townNear(towns, gps, TOWN_REACH_KM);
  if (near !== undefined) return [...new Set([towns.names[near], ...regionOf(near).split(', ')])].join(', ');
  const far = townNear(towns, gps, REGION_REACH_KM);
  return far === undefined ? undefined : regionOf(far);
}
