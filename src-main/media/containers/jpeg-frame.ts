import type { ByteSource } from '../byte-source.ts';
import type { Span } from './boxes.ts';

const MOST_SEGMENTS = 512;
const START_OF_SCAN = 0xda;
/** Baseline, extended and progressive. A sensor's readings are often stored as lossless JPEG, which is none of them. */
const PICTURE_FRAMES = [0xc0, 0xc1, 0xc2];

/** The size of the JPEG picture in a stretch of a file, if that holds one. Only the heads of its segments are read. */
export function jpegFrameSize(bytes: ByteSource, { start, end }: Span): { width: number; height: number } | undefined {
  if (!(start > 0 && end <= bytes.size) || bytes.read(start, 2).toString('hex') !== 'ffd8') return undefined;
  for (let at = start + 2, count = 0; at + 9 <= end && count < MOST_SEGMENTS; count++) {
    const head = bytes.read(at, 9);
    if (head[0] !== 0xff || head[1] === START_OF_SCAN) break;
    if (PICTURE_FRAMES.includes(head[1]!)) return { width: head.readUInt16BE(7), height: head.readUInt16BE(5) };
    // A marker may be padded with more 0xff bytes.
    at += head[1] === 0xff ? 1 : 2 + head.readUInt16BE(2);
  }
  return undefined;
}
