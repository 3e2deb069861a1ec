/** A run of photos under one heading. */
export interface Section {
  heading: string;
  photos: number;
}

interface Row {
  top: number;
  height: number;
  /** Its photos are those from `start` up to `end`. */
  start: number;
  end: number;
}

/** Where everything is, in pixels. `lefts` and `widths` have an entry for each photo. */
export interface Arrangement {
  rows: Row[];
  headings: { text: string; left: number; top: number; start: number }[];
  lefts: Float32Array;
  widths: Float32Array;
  height: number;
}

const GAP = 4;
export const HEADING_HEIGHT = 40;
/** Between short sections that share a row, and the least room that their headings need. */
const [SECTION_GAP, HEADING_WIDTH] = [20, 124];

/** Strips and panoramas are cropped, so that they do not wreck a row. */
const shapeOf = (aspect: number) => Math.min(Math.max(aspect / 1000, 0.45), 3.2);

/**
 * Rows that fill the width, each as near to `rowHeight` as its photos allow. Sections too short to fill a row stand
 * side by side. An aspect is the width of a height of 1,000.
 */
export function justify(aspects: number[], sections: Section[], width: number, rowHeight: number): Arrangement {
  const [lefts, widths] = [new Float32Array(aspects.length), new Float32Array(aspects.length)];
  const { rows, headings }: Pick<Arrangement, 'rows' | 'headings'> = { rows: [], headings: [] };
  let bottom = 0;

  /** The next row of photos from `start`, which may not reach past `limit`. */
  function fit(start: number, limit: number) {
    let [shapes, height] = [0, Infinity];
    for (let end = start; end < limit; end++) {
      shapes += shapeOf(aspects[end]!);
      const tighter = (width - GAP * (end - start)) / shapes;
      if (tighter > rowHeight) height = tighter;
      else if (height / rowHeight < rowHeight / tighter) return { end, height, isFull: true };
      else return { end: end + 1, height: tighter, isFull: true };
    }
    return { end: limit, height: rowHeight, isFull: false };
  }

  /** Gives where the photos end on the right. */
  function place(start: number, end: number, left: number, height: number) {
    for (let index = start; index < end; index++) {
      const right = left + shapeOf(aspects[index]!) * height;
      lefts[index] = Math.round(left);
      widths[index] = Math.round(right) - Math.round(left);
      left = right + GAP;
    }
    return left - GAP;
  }

  /** Where another section could begin in the last row. */
  let spare = Infinity;
  let start = 0;
  for (const { heading, photos } of sections.length > 0 ? sections : [{ heading: '', photos: aspects.length }]) {
    if (photos === 0) continue;
    const limit = start + photos;
    const isShort = heading !== '' && !fit(start, limit).isFull;
    const needed = isShort ? Math.max(HEADING_WIDTH, Math.ceil(place(start, limit, 0, rowHeight))) : Infinity;
    if (spare + needed <= width) {
      headings.push({ text: heading, left: spare, top: headings.at(-1)!.top, start });
      place(start, limit, spare, rowHeight);
      start = rows.at(-1)!.end = limit;
      spare += needed + SECTION_GAP;
      continue;
    }
    if (heading) headings.push({ text: heading, left: 0, top: bottom, start });
    if (heading) bottom += HEADING_HEIGHT;
    spare = needed + SECTION_GAP;
    while (start < limit) {
      const { end, height } = fit(start, limit);
      place(start, end, 0, height);
      rows.push({ top: bottom, height: Math.round(height), start, end });
      bottom += Math.round(height) + GAP;
      start = end;
    }
  }
  return { rows, headings, lefts, widths, height: bottom };
}

/** The index of the last item that passes a test which only the first ones pass, or else 0. */
export function lastWhere<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(items[middle]!)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const rowAt = ({ rows }: Arrangement, y: number): number => lastWhere(rows, ({ top }) => top <= y);

export const rowOf = ({ rows }: Arrangement, index: number): number => lastWhere(rows, ({ start }) => start <= index);

/** The photo that is so many rows below this one, or above it, and nearest across. */
export function photoBelow(arrangement: Arrangement, index: number, steps: number): number {
  const { rows, lefts, widths } = arrangement;
  const { start, end } = rows[Math.min(Math.max(rowOf(arrangement, index) + steps, 0), rows.length - 1)]!;
  const middle = lefts[index]! + widths[index]! / 2;
  let found = start;
  while (found + 1 < end && lefts[found + 1]! <= middle) found++;
  return found;
}
