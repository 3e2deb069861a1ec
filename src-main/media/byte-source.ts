import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** A picture's path, or its bytes. */
export type PictureSource = string | Uint8Array;

/** Reads the parts of a file that are asked for, and no more: it may be large, and on a network. It blocks, so it is for workers. */
export interface ByteSource extends Disposable {
  size: number;
  /** Fewer bytes than asked for, where the file ends first. They may be put in `room`, if that is large enough. */
  read: (offset: number, length: number, room?: Buffer) => Buffer;
}

export function openBytes(source: PictureSource): ByteSource {
  if (typeof source !== 'string') {
    const bytes = Buffer.from(source.buffer, source.byteOffset, source.byteLength);
    return {
      size: bytes.length,
      read: (offset, length) => bytes.subarray(offset, offset + length),
      [Symbol.dispose]() {},
    };
  }
  const descriptor = openSync(source, 'r');
  const { size } = fstatSync(descriptor);
  return {
    size,
    read(position, length, room) {
      const wanted = Math.max(0, Math.min(length, size - position));
      const bytes = room && room.length >= wanted ? room.subarray(0, wanted) : Buffer.allocUnsafe(wanted);
      return bytes.subarray(0, bytes.length && readSync(descriptor, bytes, { position }));
    },
    [Symbol.dispose]: () => closeSync(descriptor),
  };
}
