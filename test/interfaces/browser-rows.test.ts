import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { justify, photoBelow, rowAt, rowOf } from '../../src-renderer/grid/justify.ts';

const grids = fc
  .record({
    runs: fc.array(fc.array(fc.integer({ min: 1, max: 20_000 }), { minLength: 1, maxLength: 25 }), { minLength: 1 }),
    width: fc.integer({ min: 300, max: 3_000 }),
    rowHeight: fc.integer({ min: 80, max: 400 }),
  })
  .map(({ runs, width, rowHeight }) => {
    const sections = runs.map(({ length }, index) => ({ heading: `Month ${index}`, photos: length }));
    return { runs, width, arrangement: justify(runs.flat(), sections, width, rowHeight) };
  });

const check = (property) => fc.assert(fc.property(grids, property), { seed: 1, numRuns: 60 });

test('every photo has a place of its own within the width, in order, under its heading', () =>
  check(({ runs, width, arrangement: { rows, headings, lefts, widths, height } }) => {
    expect(rows.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at))).toEqual([
      ...runs.flat().keys(),
    ]);
    rows.forEach(({ start, end, top, height: rowHeight }, row) => {
      expect(top + rowHeight).toBeLessThan(rows[row + 1]?.top ?? height);
      for (let index = start; index < end; index++)
        expect(lefts[index] + widths[index]).toBeLessThanOrEqual(index + 1 < end ? lefts[index + 1] : width);
    });
    expect(headings.map(({ start }) => start)).toEqual(runs.map((_, index) => runs.slice(0, index).flat().length));
    expect(headings.map(({ left }) => left)).toEqual(headings.map(({ start }) => lefts[start]));
  }));

test('a row fills the width unless it ends a section', () =>
  check(({ width, arrangement: { rows, headings, lefts, widths } }) => {
    const ends = [...headings.map(({ start }) => start), lefts.length];
    for (const { end } of rows) if (!ends.includes(end)) expect(lefts[end - 1] + widths[end - 1]).toBe(width);
  }));

test('rows are found by height and by photo, and moving down stops at the last', () =>
  check(({ arrangement }) => {
    const { rows } = arrangement;
    rows.forEach(({ top, start, end }, row) => {
      expect([rowAt(arrangement, top + 1), rowOf(arrangement, end - 1)]).toEqual([row, row]);
      expect(rowOf(arrangement, photoBelow(arrangement, start, 1))).toBe(Math.min(row + 1, rows.length - 1));
    });
  }));
