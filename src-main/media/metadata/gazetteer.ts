import { packageFile } from '../../system/package-file.ts';
import type { Position } from './metadata.ts';

/** The towns, column by column and in the order of their cells, as JSON in Brotli. */
export const GAZETTEER_FILE = packageFile('resources', 'places', 'towns.json.br');

export interface Gazetteer {
  /** `Region, Country`. */
  regions: string[];
  names: string[];
  /** In tenths of a kilometre. */
  radii: number[];
  /** These three hold each value's difference from the one before, which packs better. Angles are in steps. */
  region: number[];
  lat: number[];
  lon: number[];
}

export const STEPS_A_DEGREE = 400;
export const MOST_RADIUS_KM = 25;
const KM_A_DEGREE = 111.2;

const CELLS_A_DEGREE = 2;
const COLUMNS = 360 * CELLS_A_DEGREE;
const rowOf = (lat: number) => Math.floor((lat + 90) * CELLS_A_DEGREE);
const columnOf = (lon: number) => Math.floor((lon + 180) * CELLS_A_DEGREE);
const cellAt = (row: number, column: number) => row * COLUMNS + ((column + COLUMNS) % COLUMNS);

export const cellOf = (lat: number, lon: number): number => cellAt(rowOf(lat), columnOf(lon));

/** How much shorter a degree of longitude is here than at the equator. */
const narrowing = (lat: number) => Math.cos((lat * Math.PI) / 180);

/** The cells that may hold anything within so many kilometres. */
export function cellsAround({ lat, lon }: Position, km: number): number[] {
  const down = km / KM_A_DEGREE;
  const across = Math.min(180, down / narrowing(lat));
  const cells = [];
  for (let row = rowOf(lat - down); row <= rowOf(lat + down); row++) {
    for (let column = columnOf(lon - across); column <= columnOf(lon + across); column++)
      cells.push(cellAt(row, column));
  }
  return cells;
}

/** Measures kilometres from a position, on a flat map centred there. */
export function distanceFrom(from: Position): (lat: number, lon: number) => number {
  const scale = narrowing(from.lat);
  return (lat, lon) => {
    const turn = Math.abs(lon - from.lon);
    const [east, north] = [Math.min(turn, 360 - turn) * scale, lat - from.lat];
    return KM_A_DEGREE * Math.sqrt(east * east + north * north);
  };
}
