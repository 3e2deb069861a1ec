import type { ByteSource } from '../byte-source.ts';
import type { Span } from './boxes.ts';

const MOST_STEPS = 4096;
const END_OF_IMAGE = 0xd9;
export const START_OF_SCAN = 0xda;

/** Its span is its content. */
export interface Segment extends Span {
  marker: number;
}

/** The segments of the JPEG that begins at `start`, up to and with its first scan's header. Only their heads are read. */
export function* jpegSegments(bytes: ByteSource, start = 0): Generator<Segment> {
  for (let at = start + 2, steps = 0; steps < MOST_STEPS; steps++) {
    const head = bytes.read(at, 4);
    if (head.length < 4 || (head[0] === 0xff && head[1] === END_OF_IMAGE)) return;
    const marker = head[1]!;
    // Fill bytes may come before a marker, and some editors miscount a segment by a few.
    if (head[0] !== 0xff || marker === 0xff || marker === 0) {
      at++;
      continue;
    }
    const end = at + 2 + Math.max(2, head.readUInt16BE(2));
    yield { marker, start: at + 4, end };
    if (marker === START_OF_SCAN) return;
    at = end;
  }
}
