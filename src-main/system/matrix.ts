/** Row-major numbers in a form that crosses between processes: one row an item. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

export const zeros = (rows: number, columns: number): Matrix => ({
  rows,
  columns,
  data: new Float32Array(rows * columns),
});

/** A view, not a copy. */
export const rowOf = ({ columns, data }: Matrix, row: number): Float32Array =>
  data.subarray(row * columns, (row + 1) * columns);

export function stackRows(rows: readonly Float32Array[], columns = rows[0]?.length ?? 0): Matrix {
  const matrix = zeros(rows.length, columns);
  rows.forEach((row, index) => matrix.data.set(row, index * columns));
  return matrix;
}

export const pickRows = (matrix: Matrix, rows: Iterable<number>): Matrix =>
  stackRows(
    Array.from(rows, (row) => rowOf(matrix, row)),
    matrix.columns,
  );

/** Two sums, so that each addition need not wait for the last. */
export function dot(a: Float32Array, b: Float32Array): number {
  let even = a.length % 2 ? a.at(-1)! * b[a.length - 1]! : 0;
  let odd = 0;
  for (let i = 1; i < a.length; i += 2) {
    even += a[i - 1]! * b[i - 1]!;
    odd += a[i]! * b[i]!;
  }
  return even + odd;
}

export function unitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  const unit = new Float32Array(vector.length);
  for (let i = 0; i < unit.length; i++) unit[i] = vector[i]! / length;
  return unit;
}

/** 0, 1, … `count` − 1. */
export const indices = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const chunks = <Item>(items: readonly Item[], size: number): Item[][] =>
  indices(Math.ceil(items.length / size)).map((index) => items.slice(index * size, (index + 1) * size));

export const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

export function meanRow({ rows, columns, data }: Matrix): Float32Array {
  const sums = new Float32Array(columns);
  for (let start = 0; start < data.length; start += columns)
    for (let column = 0; column < columns; column++) sums[column]! += data[start + column]! / rows;
  return sums;
}

/** Matrices of one width, one below another. */
export function joinRows(parts: Matrix[]): Matrix {
  const joined = zeros(
    parts.reduce((sum, { rows }) => sum + rows, 0),
    parts[0]!.columns,
  );
  parts.reduce((offset, { data }) => (joined.data.set(data, offset), offset + data.length), 0);
  return joined;
}

/** A view of up to `count` rows. */
export function sliceRows({ rows, columns, data }: Matrix, start: number, count: number): Matrix {
  const end = Math.min(rows, start + count);
  return { rows: end - start, columns, data: data.subarray(start * columns, end * columns) };
}

/** From the bytes of a matrix's data. */
export function matrixOf(bytes: Uint8Array, columns: number): Matrix {
  const data = new Float32Array(new Uint8Array(bytes).buffer);
  return { rows: data.length / columns, columns, data };
}
