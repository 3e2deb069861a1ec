import type { ByteSource } from '../byte-source.ts';
import { contentOf } from './boxes.ts';
import { jpegSegments } from './jpeg-segments.ts';

/** Baseline, extended and progressive. A sensor's readings are often stored as lossless JPEG, which is none of them. */
const PICTURE_FRAMES = [0xc0, 0xc1, 0xc2];
const LOSSLESS_FRAME = 0xc3;

export const sizeInFrame = (frame: Buffer) => ({ width: frame.readUInt16BE(3), height: frame.readUInt16BE(1) });

/** The size of a JPEG picture, if the bytes are one. */
export function jpegFrameSize(bytes: ByteSource): { width: number; height: number } | undefined {
  if (bytes.read(0, 2).toString('hex') !== 'ffd8') return undefined;
  const segment = jpegSegments(bytes).find(
    ({ marker }) => PICTURE_FRAMES.includes(marker) || marker === LOSSLESS_FRAME,
  );
  const frame = segment && segment.marker !== LOSSLESS_FRAME ? contentOf(bytes, segment, 5) : undefined;
  return frame?.length === 5 ? sizeInFrame(frame) : undefined;
}
