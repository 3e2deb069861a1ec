import type { ByteSource } from '../byte-source.ts';

const MOST_DIRECTORIES = 64;
const MOST_ENTRIES = 1024;
const MOST_NUMBERS = 4096;
const MOST_VALUE_BYTES = 16 * 2 ** 20;
const SUB_DIRECTORIES = 0x14a;

/** The number that follows the byte order. Olympus and Panasonic put their own there. */
const VARIANTS: Record<number, Tiff['variant']> = {
  42: 'tiff',
  43: 'bigtiff',
  0x4f52: 'orf',
  0x5352: 'orf',
  0x55: 'rw2',
};

type ReadNumber = (view: DataView, at: number, littleEndian: boolean) => number;
const u8: ReadNumber = (view, at) => view.getUint8(at);
const u16: ReadNumber = (view, at, little) => view.getUint16(at, little);
const u32: ReadNumber = (view, at, little) => view.getUint32(at, little);
const i32: ReadNumber = (view, at, little) => view.getInt32(at, little);
const u64: ReadNumber = (view, at, little) => Number(view.getBigUint64(at, little));
const ratio =
  (part: ReadNumber): ReadNumber =>
  (view, at, little) =>
    part(view, at, little) / part(view, at + 4, little);

/** By field type: the bytes of one value, and how to read it. */
const TYPES: Record<number, [number, ReadNumber]> = {
  1: [1, u8],
  2: [1, u8],
  3: [2, u16],
  4: [4, u32],
  5: [8, ratio(u32)],
  6: [1, (view, at) => view.getInt8(at)],
  7: [1, u8],
  8: [2, (view, at, little) => view.getInt16(at, little)],
  9: [4, i32],
  10: [8, ratio(i32)],
  11: [4, (view, at, little) => view.getFloat32(at, little)],
  12: [8, (view, at, little) => view.getFloat64(at, little)],
  13: [4, u32],
  16: [8, u64],
  18: [8, u64],
};

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** How the directories of one TIFF structure, or of a maker's note, are written. */
export interface Layout {
  bytes: ByteSource;
  /** The place in the file from which its offsets count. */
  base: number;
  littleEndian: boolean;
  /** BigTIFF's offsets and counts take eight bytes. */
  big?: boolean;
}

export interface Field {
  type: number;
  /** Of the value, from the start of the file. */
  offset: number;
  length: number;
}

/** An image file directory (IFD). One that is cut short or out of bounds has fewer fields, and never throws. */
export class Directory {
  readonly layout: Layout;
  readonly fields = new Map<number, Field>();
  /** The offset of the next directory in the chain, or 0. */
  readonly next: number = 0;
  readonly #table: Buffer = Buffer.alloc(0);
  readonly #tableStart: number;

  /** `offset` counts from the layout's base. */
  constructor(layout: Layout, offset: number) {
    const { bytes, base, littleEndian, big } = (this.layout = layout);
    const [countBytes, readCount] = big ? [8, u64] : [2, u16];
    const [wordBytes, readWord] = big ? [8, u64] : [4, u32];
    const entryBytes = 4 + 2 * wordBytes;
    this.#tableStart = base + offset + countBytes;
    if (!Number.isInteger(offset) || offset < 0 || this.#tableStart > bytes.size) return;

    const count = Math.min(MOST_ENTRIES, readCount(viewOf(bytes.read(base + offset, countBytes)), 0, littleEndian));
    const end = count * entryBytes;
    this.#table = bytes.read(this.#tableStart, end + wordBytes);
    const table = viewOf(this.#table);
    for (let at = 0; at < end && at + entryBytes <= table.byteLength; at += entryBytes) {
      const type = u16(table, at + 2, littleEndian);
      const length = (TYPES[type]?.[0] ?? 0) * readWord(table, at + 4, littleEndian);
      const valueAt = at + 4 + wordBytes;
      const offset = length > wordBytes ? base + readWord(table, valueAt, littleEndian) : this.#tableStart + valueAt;
      if (length && offset < bytes.size) this.fields.set(u16(table, at, littleEndian), { type, offset, length });
    }
    if (end + wordBytes <= table.byteLength) this.next = readWord(table, end, littleEndian);
  }

  has(tag: number): boolean {
    return this.fields.has(tag);
  }

  /** A value as it is stored, cut at `most` bytes. */
  bytes(tag: number, most = MOST_VALUE_BYTES): Buffer | undefined {
    const field = this.fields.get(tag);
    if (!field) return undefined;
    const [at, length] = [field.offset - this.#tableStart, Math.min(field.length, most)];
    const inTable = at >= 0 && at + length <= this.#table.length;
    return inTable ? this.#table.subarray(at, at + length) : this.layout.bytes.read(field.offset, length);
  }

  /** A rational is divided out, so 0/0 is NaN. */
  numbers(tag: number, most = MOST_NUMBERS): number[] {
    const type = TYPES[this.fields.get(tag)?.type ?? 0];
    if (!type) return [];
    const [size, read] = type;
    const view = viewOf(this.bytes(tag, most * size)!);
    const length = Math.floor(view.byteLength / size);
    return Array.from({ length }, (_, index) => read(view, index * size, this.layout.littleEndian));
  }

  number(tag: number): number | undefined {
    return this.numbers(tag, 1)[0];
  }

  /** As UTF-8, up to the first NUL, and trimmed. */
  text(tag: number): string | undefined {
    return this.bytes(tag)?.toString().split('\0', 1)[0]!.trim();
  }

  /** The directory that a tag points to, such as EXIF's (0x8769) or GPS's (0x8825). */
  child(tag: number): Directory | undefined {
    const offset = this.number(tag);
    return offset ? new Directory(this.layout, offset) : undefined;
  }
}

export interface Tiff {
  variant: 'tiff' | 'bigtiff' | 'orf' | 'rw2';
  /** IFD0. */
  first: Directory;
  /** IFD0, the rest of its chain, and all their SubIFDs. */
  directories: () => Directory[];
}

/** Opens the TIFF structure whose header is at `base`: a whole file, or an EXIF block inside one. */
export function readTiff(bytes: ByteSource, base = 0): Tiff | undefined {
  const header = bytes.read(base, 16);
  const order = header.toString('latin1', 0, 2);
  if (header.length < 16 || (order !== 'II' && order !== 'MM')) return undefined;
  const [view, littleEndian] = [viewOf(header), order === 'II'];
  const variant = VARIANTS[u16(view, 2, littleEndian)];
  if (!variant) return undefined;

  const layout = { bytes, base, littleEndian, big: variant === 'bigtiff' };
  const offset = layout.big ? u64(view, 8, littleEndian) : u32(view, 4, littleEndian);
  const first = new Directory(layout, offset);
  return { variant, first, directories: () => reachableFrom(first, offset) };
}

function reachableFrom(first: Directory, firstOffset: number): Directory[] {
  const found = new Map([[firstOffset, first]]);
  for (const directory of found.values()) {
    for (const offset of [...directory.numbers(SUB_DIRECTORIES), directory.next]) {
      if (!offset || found.has(offset) || found.size >= MOST_DIRECTORIES) continue;
      found.set(offset, new Directory(first.layout, offset));
    }
  }
  return [...found.values()];
}
