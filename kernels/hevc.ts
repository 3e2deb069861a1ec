// Decodes a still picture in HEVC (ITU-T H.265, whose clauses are named here): 8 bits, 4:2:0, in one slice. It is for
// pictures that will be shrunk, so it leaves out the loop filters, which no prediction within a picture depends on.

import {
  firstUnread,
  readBin,
  readBypass,
  readBypassBits,
  readBypassOnes,
  readEnding,
  resetContexts,
  restoreContexts,
  SAO_MERGE,
  SAO_TYPE,
  saveContexts,
  startReading,
} from './hevc/cabac';
import { readCodingTree, resetQp } from './hevc/coding-tree';
import { sampleAt, startPlanes } from './hevc/planes';
import { chromaOffsets, height, log2Ctb, lumaOffsets, sliceQp, wavefront, width } from './hevc/settings';

export * from './hevc/settings';

/** All memory from here on is the caller's. Each thing that it lays there needs 32 bytes to spare after it. */
export const FREE = __heap_base;

/** Decodes a slice's unescaped data to planes of 1.5 bytes a pixel. False unless the picture ends just as the data does. */
export function decode(data: usize, end: usize, planes: usize): bool {
  const size = 1 << log2Ctb;
  startPlanes(planes);
  startReading(data, end);
  for (let y = 0; y < height; y += size) {
    if (y == 0 || wavefront) {
      if (y && width > size) restoreContexts();
      else resetContexts(sliceQp);
      resetQp();
    }
    for (let x = 0; x < width; x += size) {
      if (lumaOffsets || chromaOffsets) skipOffsets(x, y);
      readCodingTree(x, y, log2Ctb);
      if (x == size) saveContexts();
      if (readEnding()) return x + size >= width && y + size >= height && firstUnread() == end;
      if (firstUnread() > end) return false;
    }
    if (!wavefront) continue;
    if (!readEnding()) return false;
    startReading(firstUnread(), end);
  }
  return false;
}

/** 7.3.8.3: the sample adaptive offsets, which are one of the loop filters. */
function skipOffsets(x: i32, y: i32): void {
  if ((x && readBin(SAO_MERGE)) || (y && readBin(SAO_MERGE))) return;
  let byEdges = false;
  const planes = chromaOffsets ? 3 : 1;
  for (let plane = lumaOffsets ? 0 : 1; plane < planes; plane++) {
    // Cr has the kind that Cb has.
    if (plane < 2) {
      if (!readBin(SAO_TYPE)) {
        if (plane) return;
        continue;
      }
      byEdges = readBypass() != 0;
    }
    let signs = 0;
    for (let offset = 0; offset < 4; offset++) signs += i32(readBypassOnes(7) > 0);
    readBypassBits(byEdges ? (plane < 2 ? 2 : 0) : signs + 5);
  }
}

function chromaAt(at: usize): v128 {
  return i16x8.shl(i16x8.sub(v128.load8x8_u(at), i16x8.splat(128)), 7);
}

function times(values: v128, factor: f32): v128 {
  return i16x8.q15mulr_sat_s(values, i16x8.splat(<i16>nearest(factor * 8192)));
}

function whole(thirtySeconds: v128): v128 {
  return i16x8.q15mulr_sat_s(thirtySeconds, i16x8.splat(1024));
}

/** Writes the picture as RGB at half its width and height, which is the size of its colour. `kr` and `kb` are H.273's. */
export function paintHalf(to: usize, kr: f32, kb: f32, fullRange: bool): void {
  const black = i16x8.splat(fullRange ? 0 : 4 * 16);
  const lumaGain: f32 = fullRange ? 1 : 255.0 / 219;
  const chromaGain: f32 = fullRange ? 2 : 510.0 / 224;
  const redOfCr = chromaGain * (1 - kr);
  const blueOfCb = chromaGain * (1 - kb);
  const greenOfCr = (redOfCr * kr) / (1 - kr - kb);
  const greenOfCb = (blueOfCb * kb) / (1 - kr - kb);
  for (let y = 0; y < height / 2; y++, to += (3 * width) / 2) {
    const lumaRow = sampleAt(0, 0, 2 * y);
    const cbRow = sampleAt(1, 0, y);
    const crRow = sampleAt(2, 0, y);
    for (let x = 0; x < width / 2; x += 8) {
      const upper = i16x8.extadd_pairwise_i8x16_u(v128.load(lumaRow + 2 * x));
      const lower = i16x8.extadd_pairwise_i8x16_u(v128.load(lumaRow + width + 2 * x));
      const luma = times(i16x8.shl(i16x8.sub(i16x8.add(upper, lower), black), 5), lumaGain);
      const cb = chromaAt(cbRow + x);
      const cr = chromaAt(crRow + x);
      const red = whole(i16x8.add(luma, times(cr, redOfCr)));
      const green = whole(i16x8.sub(luma, i16x8.add(times(cb, greenOfCb), times(cr, greenOfCr))));
      const blue = whole(i16x8.add(luma, times(cb, blueOfCb)));
      const redGreen = i8x16.narrow_i16x8_u(red, green);
      const blues = i8x16.narrow_i16x8_u(blue, blue);
      v128.store(to + 3 * x, i8x16.shuffle(redGreen, blues, 0, 8, 16, 1, 9, 17, 2, 10, 18, 3, 11, 19, 4, 12, 20, 5));
      v128.store(to + 3 * x, i8x16.shuffle(redGreen, blues, 13, 21, 6, 14, 22, 7, 15, 23, 0, 0, 0, 0, 0, 0, 0, 0), 16);
    }
  }
}
