import { buffer } from 'node:stream/consumers';
import { createReadStream } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { type MatArray, type MatFile, sparseArray } from './mat-array.ts';

// The numbers are those of MathWorks' "MAT-File Format", for Level 5.
const [HEADER_BYTES, MATRIX, COMPRESSED] = [128, 14, 15];
const [SPARSE_CLASS, LAST_NUMERIC_CLASS, LOGICAL_FLAG] = [5, 15, 0x200];
const ARRAY_TYPES = {
  1: Int8Array,
  2: Uint8Array,
  3: Int16Array,
  4: Uint16Array,
  5: Int32Array,
  6: Uint32Array,
  7: Float32Array,
  9: Float64Array,
  12: BigInt64Array,
  13: BigUint64Array,
};

interface Element {
  type: number;
  data: Buffer;
}

function* elementsOf(bytes: Buffer): Generator<Element> {
  for (let at = 0; at + 8 <= bytes.length;) {
    // Up to four bytes of data are packed into the tag itself.
    const smallSize = bytes.readUInt16LE(at + 2);
    const type = bytes.readUInt16LE(at);
    const [start, size] = smallSize ? [at + 4, smallSize] : [at + 8, bytes.readUInt32LE(at + 4)];
    if (start + size > bytes.length) throw new Error('it is cut short');
    yield { type, data: bytes.subarray(start, start + size) };
    at = type === COMPRESSED ? start + size : at + 8 * Math.ceil((start + size - at) / 8);
  }
}

/** MATLAB stores values in the smallest type that holds them, whatever the array's class. */
function numbersOf({ type, data }: Element) {
  const ArrayType = ARRAY_TYPES[type as keyof typeof ARRAY_TYPES];
  const aligned = data.byteOffset % 8 === 0 ? data : new Uint8Array(data);
  return new ArrayType(aligned.buffer as ArrayBuffer, aligned.byteOffset, data.length / ArrayType.BYTES_PER_ELEMENT);
}

function namedArray(matrix: Buffer): [string, MatArray] | undefined {
  const [flagElement, shape, name, ...parts] = elementsOf(matrix);
  const flags = flagElement!.data.readUInt32LE(0);
  const kind = flags & 0xff;
  if (kind < SPARSE_CLASS || kind > LAST_NUMERIC_CLASS) return undefined;
  const dimensions = Array.from(numbersOf(shape!) as Int32Array);
  if (kind === SPARSE_CLASS) {
    const [rowOf, columnStarts] = parts.slice(0, 2).map(numbersOf);
    // A logical sparse matrix may be tagged as doubles and yet hold bytes. All that it holds is true.
    const values = flags & LOGICAL_FLAG ? new Uint8Array(rowOf!.length).fill(1) : numbersOf(parts[2]!);
    return [name!.data.toString(), sparseArray(dimensions[0]!, rowOf!, columnStarts!, values)];
  }
  const values = numbersOf(parts[0]!);
  const stride = values.length / dimensions.at(-1)!;
  return [name!.data.toString(), { dimensions, read: (start, end) => values.subarray(start * stride, end * stride) }];
}

/** Reads the numeric arrays of a little-endian MAT file of version 5, 6 or 7. */
export async function readMatV5(path: string): Promise<MatFile> {
  // readFile stops at 2 GB.
  const bytes = await buffer(createReadStream(path, { start: HEADER_BYTES, highWaterMark: 2 ** 24 }));
  const arrays = elementsOf(bytes)
    .flatMap((element) => (element.type === COMPRESSED ? elementsOf(inflateSync(element.data)) : [element]))
    .map(({ type, data }) => (type === MATRIX ? namedArray(data) : undefined))
    .filter((entry) => entry !== undefined);
  return { arrays: new Map(arrays), [Symbol.dispose]: () => undefined };
}
