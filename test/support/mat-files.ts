import { rmSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import h5wasm from 'h5wasm/node';
import { write } from './files.ts';

/** `values` are in MATLAB's order. */
export const array = (dimensions, values) => ({ dimensions, values });

export const fromRows = (rows) =>
  array(
    [rows.length, rows[0].length],
    Float64Array.from(rows[0].flatMap((_, column) => rows.map((row) => row[column]))),
  );

function element(type, data) {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  return Buffer.concat([
    Buffer.from(Uint32Array.of(type, bytes.length).buffer),
    bytes,
    Buffer.alloc(type === 15 ? 0 : -bytes.length & 7),
  ]);
}

function compressedColumns({ dimensions: [rows, columns], values }) {
  const places = [...values.keys()].filter((at) => values[at] !== 0);
  const starts = Array.from({ length: columns + 1 }, (_, column) => places.filter((at) => at < column * rows).length);
  return { ir: places.map((at) => at % rows), jc: starts, data: Float64Array.from(places, (at) => values[at]) };
}

function writeV5(path, arrays) {
  const matrices = Object.entries(arrays).map(([name, entry]) => {
    const isBytes = entry.values instanceof Uint8Array;
    const sparse = entry.sparse && compressedColumns(entry);
    const content = sparse
      ? [element(5, Int32Array.from(sparse.ir)), element(5, Int32Array.from(sparse.jc)), element(9, sparse.data)]
      : [element(isBytes ? 2 : 9, entry.values)];
    const flags = Uint32Array.of(sparse ? 5 : isBytes ? 9 : 6, 0);
    const parts = [
      element(6, flags),
      element(5, Int32Array.from(entry.dimensions)),
      element(1, Buffer.from(name)),
      ...content,
    ];
    return element(15, deflateSync(element(14, Buffer.concat(parts))));
  });
  write(path, Buffer.concat([Buffer.from(`${'MATLAB 5.0 MAT-file'.padEnd(124)}\0\x01IM`), ...matrices]));
}

async function writeV73(path, arrays) {
  await h5wasm.ready;
  // HDF5 will not write over a file that a reader has open.
  rmSync(path, { force: true });
  const file = new h5wasm.File(path, 'w');
  for (const [name, entry] of Object.entries(arrays)) {
    if (!entry.sparse) file.create_dataset({ name, data: entry.values, shape: entry.dimensions.toReversed() });
    else {
      const group = file.create_group(name);
      group.create_attribute('MATLAB_sparse', entry.dimensions[0]);
      for (const [part, data] of Object.entries(compressedColumns(entry))) {
        group.create_dataset({ name: part, data: part === 'data' ? data : BigUint64Array.from(data, BigInt) });
      }
    }
  }
  file.close();
}

export const WRITERS = { v5: writeV5, 'v7.3': writeV73 };
