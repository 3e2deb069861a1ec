import type { ByteSource } from '../byte-source.ts';

const MOST_BOXES = 16_384;

/** A stretch of a file. */
export interface Span {
  start: number;
  end: number;
}

/** An ISO base media box, as in HEIF, AVIF, CR3 and JPEG XL. Its span is its content, cut at its parent's end. */
export interface Box extends Span {
  /** Four characters or, for a `uuid` box, its 32 hexadecimal digits. */
  type: string;
  /** Whether it says that it is longer than the room that it has. */
  cutShort: boolean;
}

/** The boxes in a file, or in a box after the first `skip` bytes of its content. Only their headers are read. */
export function* boxesIn(bytes: ByteSource, within: Span = { start: 0, end: bytes.size }, skip = 0): Generator<Box> {
  for (let at = within.start + skip, count = 0; count < MOST_BOXES; count++) {
    const header = bytes.read(at, Math.max(0, Math.min(32, within.end - at)));
    if (header.length < 8) return;
    const stated = header.readUInt32BE(0);
    const name = header.toString('latin1', 4, 8);
    const sizeEnd = stated === 1 ? 16 : 8;
    const headerBytes = sizeEnd + (name === 'uuid' ? 16 : 0);
    if (header.length < headerBytes) return;
    const size = stated === 1 ? Number(header.readBigUInt64BE(8)) : stated || within.end - at;
    if (size < headerBytes) return;
    const type = name === 'uuid' ? header.toString('hex', sizeEnd, headerBytes) : name;
    yield { type, start: at + headerBytes, end: Math.min(at + size, within.end), cutShort: at + size > within.end };
    if ((at += size) >= within.end) return;
  }
}

/** The first box at a path from the top of the file, such as `meta`, `iprp`, `ipco`. */
export const findBox = (bytes: ByteSource, ...path: string[]) => findBoxIn(bytes, undefined, ...path);

/** The first box at a path from another box. */
export function findBoxIn(bytes: ByteSource, parent: Box | undefined, ...path: string[]): Box | undefined {
  let box = parent;
  for (const type of path) {
    // A `meta` box has a version and flags before its children.
    box = boxesIn(bytes, box, box?.type === 'meta' ? 4 : 0).find((child) => child.type === type);
    if (!box) break;
  }
  return box;
}

/** A span's bytes, cut at `most`. */
export const contentOf = (bytes: ByteSource, { start, end }: Span, most = 16 * 2 ** 20): Buffer =>
  bytes.read(start, Math.min(end - start, most));
