import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** A picture's path, or its bytes. */
export type PictureSource = string | Uint8Array;

/** Reads the parts of a file that are asked for, and no more: it may be large, and on a network. It blocks, so it is for workers. */
export interface ByteSource extends Disposable {
  size: number;
  /** Given where it is a whole file. */
  path?: string;
  /** Fewer bytes than asked for, where the file ends first. They may be put in `room`, if that is large enough. */
  read: (offset: number, length: number, room?: Buffer) => Buffer;
}

/** The least that a system reads in any case. */
const PAGE_BYTES = 4096;
/** A read that is no longer is likely to be of headers or metadata, which several readers go over. */
const LONGEST_KEPT = 2 ** 16;
const MOST_PAGES_KEPT = 1024;

/** What is open already is only borrowed. */
export function openBytes(source: PictureSource | ByteSource): ByteSource {
  if (typeof source === 'string') return openFile(source);
  if ('read' in source) return { ...source, [Symbol.dispose]() {} };
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.byteLength);
  return {
    size: bytes.length,
    read: (offset, length) => bytes.subarray(offset, offset + length),
    [Symbol.dispose]() {},
  };
}

/** A stretch of a file, as if it were a file of its own. */
export const partOf = (bytes: ByteSource, start: number, end: number): ByteSource => ({
  size: end - start,
  read: (offset, length, room) => bytes.read(start + offset, Math.max(0, Math.min(length, end - start - offset)), room),
  [Symbol.dispose]() {},
});

function openFile(path: string): ByteSource {
  const descriptor = openSync(path, 'r');
  const { size } = fstatSync(descriptor);
  const pages = new Map<number, Buffer>();
  const fill = (bytes: Buffer, position: number) => bytes.subarray(0, readSync(descriptor, bytes, { position }));

  /** Puts the bytes from a position in `room`, as many as come from one place, and says how many. */
  function readSome(room: Buffer, position: number, keep: boolean): number {
    const [page, within] = [Math.floor(position / PAGE_BYTES), position % PAGE_BYTES];
    if (!pages.has(page)) {
      let next = page + 1;
      while (next * PAGE_BYTES < position + room.length && !pages.has(next)) next++;
      if (!keep) return fill(room.subarray(0, next * PAGE_BYTES - position), position).length;
      const run = fill(Buffer.allocUnsafe((next - page) * PAGE_BYTES), page * PAGE_BYTES);
      for (let at = 0; page + at < next; at++)
        pages.set(page + at, run.subarray(at * PAGE_BYTES).subarray(0, PAGE_BYTES));
    }
    return pages.get(page)!.subarray(within).copy(room);
  }

  return {
    size,
    path,
    read(position, length, room) {
      const wanted = Math.max(0, Math.min(length, size - position));
      const bytes = room && room.length >= wanted ? room : Buffer.allocUnsafe(wanted);
      const keep = wanted <= LONGEST_KEPT && pages.size < MOST_PAGES_KEPT;
      let done = 0;
      for (let some = 1; some > 0 && done < wanted; done += some) {
        some = readSome(bytes.subarray(done, wanted), position + done, keep);
      }
      return bytes.subarray(0, done);
    },
    [Symbol.dispose]: () => closeSync(descriptor),
  };
}
