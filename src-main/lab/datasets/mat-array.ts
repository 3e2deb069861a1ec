/** A numeric array in a MAT file. Values come in MATLAB's order, the first dimension varying fastest. */
export interface MatArray {
  dimensions: number[];
  /** The values at positions `start` to `end` of the last dimension. A large array is read a part at a time. */
  read: (start: number, end: number) => ArrayLike<number | bigint>;
}

export interface MatFile extends Disposable {
  arrays: Map<string, MatArray>;
}

/** A matrix kept as compressed sparse columns, as both versions of the format keep one. */
export function sparseArray(
  rows: number,
  rowOf: ArrayLike<number | bigint>,
  columnStarts: ArrayLike<number | bigint>,
  values: ArrayLike<number | bigint>,
): MatArray {
  return {
    dimensions: [rows, columnStarts.length - 1],
    read(start, end) {
      const dense = new Float32Array(rows * (end - start));
      for (let column = start; column < end; column++) {
        for (let at = Number(columnStarts[column]); at < columnStarts[column + 1]!; at++) {
          dense[(column - start) * rows + Number(rowOf[at])] = Number(values[at]);
        }
      }
      return dense;
    },
  };
}
