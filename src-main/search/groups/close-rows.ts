import { setImmediate } from 'node:timers/promises';
import { indices } from '../../system/matrix.ts';
import { type Task, UNWATCHED } from '../../system/progress.ts';
import { Random } from '../../system/random.ts';
import { countOf, distance, type Sketches } from './sketches.ts';

const [PIVOTS, LEAF_SIZE, NEAREST] = [12, 128, 8];
/** The engine answers other requests after this many comparisons: a few milliseconds. */
const COMPARED_AT_ONCE = 100_000;

export interface Closeness {
  /** The greatest distance. */
  within: number;
  /** Each is another chance for two close rows to meet. */
  trees: number;
  /** By row. Rows of two classes are never compared, but one of class zero is compared with any. */
  classes: Float64Array;
  /** A pair that fails this takes up no place among a row's nearest. */
  mayPair: (a: number, b: number) => boolean;
  /** Judges one of a row's nearest. `eighth` is the distance of the last of them. */
  isClose?: (pair: Record<'row' | 'other' | 'apart' | 'eighth', number>) => boolean;
}

/** Each row's nearest few, in order and in fixed memory. */
class Neighbours {
  readonly #rows: Int32Array;
  readonly #distances: Uint16Array;

  constructor(count: number) {
    this.#rows = new Int32Array(count * NEAREST).fill(-1);
    this.#distances = new Uint16Array(count * NEAREST).fill(0xffff);
  }

  offer(row: number, other: number, apart: number): void {
    const first = row * NEAREST;
    let at = first + NEAREST - 1;
    if (apart >= this.#distances[at]!) return;
    for (let known = first; known <= at; known++) if (this.#rows[known] === other) return;
    for (; at > first && this.#distances[at - 1]! > apart; at--) {
      this.#rows[at] = this.#rows[at - 1]!;
      this.#distances[at] = this.#distances[at - 1]!;
    }
    this.#rows[at] = other;
    this.#distances[at] = apart;
  }

  /** Two rows are linked, both ways, if either has the other among its nearest and close enough. */
  links(isClose: NonNullable<Closeness['isClose']>): Map<number, number[]> {
    const links = new Map<number, number[]>();
    const link = (from: number, to: number) => links.get(from)?.push(to) ?? links.set(from, [to]);
    for (let row = 0; row * NEAREST < this.#rows.length; row++) {
      const eighth = this.#distances[(row + 1) * NEAREST - 1]!;
      for (let at = row * NEAREST; at < (row + 1) * NEAREST && this.#rows[at]! >= 0; at++) {
        const other = this.#rows[at]!;
        if (!isClose({ row, other, apart: this.#distances[at]!, eighth })) continue;
        link(row, other);
        link(other, row);
      }
    }
    return links;
  }
}

/**
 * Links close sketches in n log n. A tree sends each row to the nearest of some random pivots, again and again, until
 * so few are together that all their pairs can be compared.
 */
export async function closeRows(sketches: Sketches, closeness: Closeness, task: Task = UNWATCHED) {
  const { within, trees, classes, mayPair, isClose = () => true } = closeness;
  const count = countOf(sketches);
  const [neighbours, random] = [new Neighbours(count), new Random(count)];
  let compared = 0;
  const rest = () => ((compared = 0), setImmediate(undefined, { signal: task.signal }));

  function compare(a: number, b: number) {
    if (!mayPair(a, b)) return;
    const apart = distance(sketches, a, b);
    if (apart > within) return;
    neighbours.offer(a, b, apart);
    neighbours.offer(b, a, apart);
  }

  function compareAll(rows: number[]) {
    for (let i = 1; i < rows.length; i++) for (let j = 0; j < i; j++) compare(rows[i]!, rows[j]!);
    compared += rows.length ** 2 / 2;
  }

  /** It leaves out any branch with no row that is `sought`. */
  async function descend(rows: number[], sought: (row: number) => boolean): Promise<void> {
    if (!rows.some(sought)) return;
    if (compared > COMPARED_AT_ONCE) await rest();
    if (rows.length <= LEAF_SIZE) return compareAll(rows);
    const pivots = indices(Math.min(PIVOTS, Math.ceil((2 * rows.length) / LEAF_SIZE))).map(() => random.pick(rows));
    const branches = pivots.map((): number[] => []);
    for (const row of rows) {
      branches[nearestPivot(sketches, row, pivots)]!.push(row);
      if ((compared += pivots.length) > COMPARED_AT_ONCE) await rest();
    }
    // Rows that are all but equal go to one pivot. Halving them keeps the tree shallow.
    const isLopsided = branches.some(({ length }) => length > 0.9 * rows.length);
    for (const branch of isLopsided ? branches.flatMap(halves) : branches) await descend(branch, sought);
  }

  async function compareWithAll(row: number) {
    for (let other = 0; other < count; other++) {
      if (other < row || classes[other] !== 0) compare(row, other);
      if (++compared > COMPARED_AT_ONCE) await rest();
    }
  }

  for (const rows of withinClasses(classes))
    for (let tree = 0; tree < (rows.length > LEAF_SIZE ? trees : 1); tree++) await descend(rows, () => true);
  const [all, isClassless] = [indices(count), (row: number) => classes[row] === 0];
  const classless = all.filter(isClassless);
  // A tree compares each row with two dozen pivots or more, so for a few rows it saves nothing.
  const areFew = classless.length <= Math.max(LEAF_SIZE, 2 * PIVOTS * trees);
  const total = areFew ? classless.length : trees;
  for (let done = 0; done < total; done++) {
    task.report({ stage: 'compare', done, total });
    await (areFew ? compareWithAll(classless[done]!) : descend(all, isClassless));
  }
  return neighbours.links(isClose);
}

/** The rows of each class but zero that has several. */
function withinClasses(classes: Float64Array): Iterable<number[]> {
  const sorted = classes.toSorted();
  const repeated = new Set(sorted.filter((value, at) => value !== 0 && value === sorted[at + 1]));
  const rows = classes.keys().filter((row) => repeated.has(classes[row]!));
  return Map.groupBy(rows, (row) => classes[row]).values();
}

function nearestPivot(sketches: Sketches, row: number, pivots: number[]): number {
  let [nearest, least] = [0, Infinity];
  for (let pivot = 0; pivot < pivots.length; pivot++) {
    const apart = distance(sketches, row, pivots[pivot]!);
    if (apart >= least) continue;
    nearest = pivot;
    least = apart;
  }
  return nearest;
}

const halves = (rows: number[]) => [rows.slice(0, rows.length >> 1), rows.slice(rows.length >> 1)];
