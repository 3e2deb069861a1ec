import h5wasm, { Dataset, File, Group } from 'h5wasm/node';
import { type MatArray, type MatFile, sparseArray } from './mat-array.ts';

type Numbers = ArrayLike<number | bigint>;

function arrayOf(entry: unknown): MatArray | undefined {
  // HDF5 lists dimensions the other way round, over the same bytes.
  if (entry instanceof Dataset && entry.shape) {
    return { dimensions: entry.shape.toReversed(), read: (start, end) => entry.slice([[start, end]]) as Numbers };
  }
  if (entry instanceof Group && entry.attrs.MATLAB_sparse) {
    const part = (name: string) => ((entry.get(name) as Dataset | null)?.value ?? []) as Numbers;
    return sparseArray(Number(entry.attrs.MATLAB_sparse.value), part('ir'), part('jc'), part('data'));
  }
  return undefined;
}

/** Opens a MAT file of version 7.3, which is HDF5. Its arrays stay on disk until they are read. */
export async function openMatV73(path: string): Promise<MatFile> {
  // Without this, HDF5 prints its errors and goes on with nothing.
  (await h5wasm.ready).activate_throwing_error_handler();
  const file = new File(path, 'r');
  const arrays = file.keys().flatMap((name) => {
    const array = arrayOf(file.get(name));
    return array ? [[name, array] as const] : [];
  });
  return { arrays: new Map(arrays), [Symbol.dispose]: () => void file.close() };
}
