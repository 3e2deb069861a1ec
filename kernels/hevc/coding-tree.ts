// 7.3.8.4 to 7.3.8.10: the tree of coding units, each with its modes and its tree of transform blocks.

import {
  CBF_CHROMA,
  CBF_LUMA,
  CHROMA_MODE,
  LIKELY_MODE,
  PART_MODE,
  QP_DELTA,
  readBin,
  readBypass,
  readBypassBits,
  readBypassOnes,
  SPLIT_CU,
  SPLIT_TRANSFORM,
} from './cabac';
import { MOST_SIDE, putBlock } from './planes';
import { ACROSS, DC, DOWN, PLANAR, predict } from './prediction';
import { readResidual } from './residual';
import {
  cbQpOffset,
  crQpOffset,
  height,
  log2Ctb,
  log2LeastCb,
  log2LeastTb,
  log2MostTb,
  log2QpGroup,
  qpDeltas,
  sliceQp,
  transformDepth,
  width,
} from './settings';

/** Table 8-10, from 30 to 43. */
const CHROMA_QPS = memory.data<u8>([29, 30, 31, 32, 33, 33, 34, 34, 35, 35, 36, 36, 37, 37]);
const CHROMA_MODES = memory.data<u8>([<u8>PLANAR, <u8>DOWN, <u8>ACROSS, <u8>DC]);

// Each of these has a byte for every four rows, and then for every four columns, about the last unit that covered
// them. That is the next unit's neighbour to the left, or above.
const SIZES = memory.data(MOST_SIDE / 2);
const MODES = memory.data(MOST_SIDE / 2);
const QPS = memory.data(MOST_SIDE / 2);

/** The modes of the unit's luma: one, or one for each quarter. */
const LUMA_MODES = memory.data(4);
let quartered = false;
let chromaMode = 0;
let qp = 0;
let awaitsQpDelta = false;

function leftIn(notes: usize, y: i32): i32 {
  return load<u8>(notes + (y >> 2));
}

function aboveIn(notes: usize, x: i32): i32 {
  return load<u8>(notes + (x >> 2), MOST_SIDE / 4);
}

function note(notes: usize, x: i32, y: i32, log2Size: i32, value: i32): void {
  for (let along = 0; along < 1 << (log2Size - 2); along++) {
    store<u8>(notes + (y >> 2) + along, value);
    store<u8>(notes + (x >> 2) + along, value, MOST_SIDE / 4);
  }
}

function isInsideCtb(coordinate: i32): bool {
  return (coordinate & ((1 << log2Ctb) - 1)) != 0;
}

export function resetQp(): void {
  qp = sliceQp;
}

export function readCodingTree(x: i32, y: i32, log2Size: i32): void {
  if (x >= width || y >= height) return;
  const size = 1 << log2Size;
  const smaller = i32(x > 0 && leftIn(SIZES, y) < log2Size) + i32(y > 0 && aboveIn(SIZES, x) < log2Size);
  const split = log2Size > log2LeastCb && (x + size > width || y + size > height || readBin(SPLIT_CU + smaller));
  if (log2Size == log2QpGroup || (log2Size > log2QpGroup && !split)) {
    qp = ((isInsideCtb(x) ? leftIn(QPS, y) : qp) + (isInsideCtb(y) ? aboveIn(QPS, x) : qp) + 1) >> 1;
    awaitsQpDelta = qpDeltas;
  }
  if (!split) return readCodingUnit(x, y, log2Size);
  for (let part = 0; part < 4; part++)
    readCodingTree(x + (part & 1) * (size >> 1), y + (part >> 1) * (size >> 1), log2Size - 1);
}

function readCodingUnit(x: i32, y: i32, log2Size: i32): void {
  quartered = log2Size == log2LeastCb && !readBin(PART_MODE);
  const parts = quartered ? 4 : 1;
  const log2Part = log2Size - i32(quartered);
  let likely = 0;
  for (let part = 0; part < parts; part++) likely |= readBin(LIKELY_MODE) << part;
  for (let part = 0; part < parts; part++) {
    const partX = x + ((part & 1) << log2Part);
    const partY = y + ((part >> 1) << log2Part);
    const left = partX ? leftIn(MODES, partY) : DC;
    const mode = readLumaMode(((likely >> part) & 1) != 0, left, isInsideCtb(partY) ? aboveIn(MODES, partX) : DC);
    note(MODES, partX, partY, log2Part, mode);
    store<u8>(LUMA_MODES + part, mode);
  }
  chromaMode = load<u8>(LUMA_MODES);
  if (readBin(CHROMA_MODE)) {
    const own: i32 = load<u8>(CHROMA_MODES + readBypassBits(2));
    chromaMode = own == chromaMode ? 34 : own;
  }
  readTransformTree(x, y, log2Size, 0, load<u8>(LUMA_MODES), true, true);
  note(SIZES, x, y, log2Size, log2Size);
  note(QPS, x, y, log2Size, qp);
}

/** 8.4.2: one of three modes that the neighbours make likely, or one of the other 32. */
function readLumaMode(likely: bool, left: i32, above: i32): i32 {
  let first = left;
  let second = above;
  let third = left != PLANAR && above != PLANAR ? PLANAR : left != DC && above != DC ? DC : DOWN;
  if (left == above) {
    first = left > DC ? left : PLANAR;
    second = left > DC ? 2 + ((left + 29) & 31) : DC;
    third = left > DC ? 2 + ((left - 1) & 31) : DOWN;
  }
  if (likely) return !readBypass() ? first : !readBypass() ? second : third;
  const lowest = min(first, min(second, third));
  const highest = max(first, max(second, third));
  let mode = readBypassBits(5);
  mode += i32(mode >= lowest);
  mode += i32(mode >= first + second + third - lowest - highest);
  return mode + i32(mode >= highest);
}

/** `cb` and `cr` say whether the parent has a residual there. */
function readTransformTree(x: i32, y: i32, log2Size: i32, depth: i32, mode: i32, cb: bool, cr: bool): void {
  const intoQuarters = quartered && depth == 0;
  const maySplit = log2Size > log2LeastTb && depth < transformDepth + i32(quartered);
  const split = log2Size > log2MostTb || intoQuarters || (maySplit && readBin(SPLIT_TRANSFORM + 5 - log2Size));
  if (log2Size > 2) {
    cb = cb && readBin(CBF_CHROMA + depth) != 0;
    cr = cr && readBin(CBF_CHROMA + depth) != 0;
  }
  if (split) {
    const half = 1 << (log2Size - 1);
    for (let part = 0; part < 4; part++) {
      const partMode = intoQuarters ? <i32>load<u8>(LUMA_MODES + part) : mode;
      readTransformTree(x + (part & 1) * half, y + (part >> 1) * half, log2Size - 1, depth + 1, partMode, cb, cr);
    }
  } else {
    const luma = readBin(CBF_LUMA + i32(depth == 0)) != 0;
    if (awaitsQpDelta && (luma || cb || cr)) readQpDelta();
    decodeBlock(0, x, y, log2Size, mode, luma, qp);
  }
  // Colour is in blocks of half the size, but never less than 4 × 4.
  if (log2Size == 3 || (log2Size > 3 && !split)) {
    decodeBlock(1, x >> 1, y >> 1, log2Size - 1, chromaMode, cb, chromaQp(cbQpOffset));
    decodeBlock(2, x >> 1, y >> 1, log2Size - 1, chromaMode, cr, chromaQp(crQpOffset));
  }
}

function readQpDelta(): void {
  let delta = 0;
  while (delta < 5 && readBin(QP_DELTA + min(delta, 1))) delta++;
  if (delta == 5) {
    const bits = readBypassOnes(5);
    delta += (1 << bits) - 1 + readBypassBits(bits);
  }
  if (delta && readBypass()) delta = -delta;
  qp = (qp + delta + 2 * 52) % 52;
  awaitsQpDelta = false;
}

function chromaQp(offset: i32): i32 {
  const index = max(0, min(57, qp + offset));
  return index < 30 ? index : index > 43 ? index - 6 : <i32>load<u8>(CHROMA_QPS + index - 30);
}

function decodeBlock(plane: i32, x: i32, y: i32, log2Size: i32, mode: i32, coded: bool, blockQp: i32): void {
  predict(plane, x, y, log2Size, mode);
  if (coded) readResidual(plane, log2Size, mode, blockQp);
  putBlock(plane, x, y, 1 << log2Size);
}
