import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { indices, type Matrix, zeros } from '../../system/matrix.ts';
import { messageOf, UserError } from '../../system/user-error.ts';
import type { MatArray, MatFile } from './mat-array.ts';
import { readMatV5 } from './mat-v5.ts';

const HDF5_SIGNATURE = '\x89HDF';
const VALUES_AT_ONCE = 2 ** 24;

/** Both versions go by the same names, so the content decides. */
export async function openMatFile(path: string): Promise<MatFile> {
  try {
    const start = (await buffer(createReadStream(path, { end: 1023 }))).toString('latin1');
    if (start.includes(HDF5_SIGNATURE)) return await (await import('./mat-v73.ts')).openMatV73(path);
    if (start.slice(126, 128) !== 'IM') throw new Error('it is not a MAT file of version 5 to 7.3');
    return await readMatV5(path);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error).split('\n')[0]}.`);
  }
}

/** A two-dimensional array with one row an item, whichever way round it was saved. */
export function itemMatrix({ dimensions, read }: MatArray, items: number): Matrix {
  const [height, width] = dimensions as [number, number];
  const itemsAreRows = height === items;
  const matrix = zeros(items, itemsAreRows ? width : height);
  const [rowStride, columnStride] = itemsAreRows ? [width, 1] : [1, height];
  const step = Math.ceil(VALUES_AT_ONCE / height);
  for (let start = 0; start < width; start += step) {
    const end = Math.min(width, start + step);
    const values = read(start, end);
    for (let column = start, at = 0; column < end; column++) {
      for (let row = 0; row < height; row++)
        matrix.data[row * rowStride + column * columnStride] = Number(values[at++]);
    }
  }
  return matrix;
}

/** From a matrix of ones and zeros with a column a class, or from one column of class numbers. */
export function labelsOf({ rows, columns, data }: Matrix): string[][] {
  if (columns === 1) return Array.from(data, (label) => [`class ${label}`]);
  return indices(rows).map((row) =>
    indices(columns).flatMap((column) => (data[row * columns + column]! > 0 ? [`class ${column + 1}`] : [])),
  );
}
