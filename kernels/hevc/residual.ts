// 7.3.8.11 and 8.6.3: a block's coefficients, read in groups of 4 × 4 from the last to the first, and scaled.

import { COEFFICIENTS, ROW } from './block';
import {
  ABOVE_ONE,
  ABOVE_TWO,
  CODED_GROUP,
  LAST_X,
  LAST_Y,
  readBin,
  readBypassBits,
  readBypassOnes,
  SIGNIFICANT,
  TRANSFORM_SKIP,
} from './cabac';
import { DIAGONAL, HORIZONTAL, placeAt, scanOf, stepAt, VERTICAL } from './scans';
import { SCALING, signHiding, transformSkip } from './settings';
import { addCoefficients, addResidual } from './transform';

const LEVEL_SCALES = memory.data<u8>([40, 45, 51, 57, 64, 72]);
/** 9.3.4.2.5, row by row, where the group has these coded neighbours: none, right, below, both. Then for a lone group. */
const SIGNIFICANCE_CONTEXTS = memory.data<u8>([
  2, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 2, 1, 0,
  0, 2, 1, 0, 0, 2, 1, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 1, 4, 5, 2, 3, 4, 5, 6, 6, 8, 8, 7, 7,
  8, 8,
]);
const LONE_GROUP = 4;

/** For each of the group's coefficients that is not 0: its step in the scan, as a byte, and its level, as i32. */
const STEPS = memory.data(17);
const LEVELS = memory.data(16 * 4, 4);

/** greater1Ctx, as the last group left it. */
let aboveOneContext = 0;

/** Reads a block's residual, and adds it to the prediction that `mode` made. */
export function readResidual(plane: i32, log2Size: i32, mode: i32, qp: i32): void {
  const chroma = plane > 0;
  const skipped = transformSkip && log2Size == 2 && readBin(TRANSFORM_SKIP + i32(chroma));
  const order = log2Size > 3 - i32(chroma) ? DIAGONAL : orderFor(mode);
  const groupScan = scanOf(log2Size - 2, order);
  const scan = scanOf(2, order);
  const firstPrefix = readLastPrefix(LAST_X, log2Size, chroma);
  const secondPrefix = readLastPrefix(LAST_Y, log2Size, chroma);
  const first = readLastSuffix(firstPrefix);
  const second = readLastSuffix(secondPrefix);
  const endX = order == VERTICAL ? second : first;
  const endY = order == VERTICAL ? first : second;
  const endGroup = stepAt(groupScan, endX >> 2, endY >> 2);
  const scale = (<i64>load<u8>(LEVEL_SCALES + (qp % 6))) << (qp / 6);
  const contexts = SIGNIFICANT + (chroma ? 27 : 0);
  const bySize = log2Size == 2 ? 0 : log2Size == 3 ? (order == DIAGONAL ? 9 : 15) : chroma ? 12 : 21;

  let codedGroups: u64 = 0;
  let lastX = 0;
  let lastY = 0;
  aboveOneContext = 1;
  for (let group = endGroup; group >= 0; group--) {
    const place = placeAt(groupScan, group);
    const ahead = codedGroups >> place;
    const neighbours = ((place & 7) < 7 ? (<i32>(ahead >> 1)) & 1 : 0) | ((<i32>(ahead >> 7)) & 2);
    const flagged = group > 0 && group < endGroup;
    if (flagged && !readBin(CODED_GROUP + 2 * i32(chroma) + min(neighbours, 1))) continue;
    codedGroups |= (<u64>1) << place;

    let count = 0;
    let step = 16;
    if (group == endGroup) store<u8>(STEPS + count++, (step = stepAt(scan, endX & 3, endY & 3)));
    const pattern = SIGNIFICANCE_CONTEXTS + 16 * (log2Size == 2 ? LONE_GROUP : neighbours);
    const base = contexts + bySize + (group && !chroma ? 3 : 0);
    while (--step > 0) {
      const within = placeAt(scan, step);
      store<u8>(STEPS + count, step);
      count += inline.always(readBin(base + load<u8>(pattern + ((within >> 3) << 2) + (within & 3))));
    }
    // A group that is flagged as coded has some coefficient, so its first may go without saying.
    if (step == 0 && ((flagged && !count) || readBin(group ? base + load<u8>(pattern) : contexts)))
      store<u8>(STEPS + count++, 0);
    if (!count) continue;

    readLevels(count, chroma, group);
    for (let index = 0; index < count; index++) {
      const within = placeAt(scan, load<u8>(STEPS + index));
      const x = 4 * (place & 7) + (within & 7);
      const y = 4 * (place >> 3) + (within >> 3);
      const scaled = scale * weightAt(plane, log2Size, x, y) * load<i32>(LEVELS + 4 * index);
      const coefficient = (scaled + (4 << log2Size)) >> (log2Size + 3);
      store<i16>(COEFFICIENTS + x * ROW + 2 * y, <i32>max<i64>(-32768, min<i64>(32767, coefficient)));
      lastX = max(lastX, x);
      lastY = max(lastY, y);
    }
  }
  if (skipped) addCoefficients();
  else addResidual(log2Size, log2Size == 2 && !chroma, lastX, lastY);
}

function orderFor(mode: i32): i32 {
  return abs(mode - 10) <= 4 ? VERTICAL : abs(mode - 26) <= 4 ? HORIZONTAL : DIAGONAL;
}

function weightAt(plane: i32, log2Size: i32, x: i32, y: i32): i32 {
  const log2Side = min(3, log2Size);
  const step = stepAt(scanOf(log2Side, DIAGONAL), x >> (log2Size - log2Side), y >> (log2Size - log2Side));
  return load<u8>(SCALING + 65 * (3 * (log2Size - 2) + plane) + select(step, 64, x | y));
}

function readLastPrefix(contexts: i32, log2Size: i32, chroma: bool): i32 {
  const base = contexts + (chroma ? 15 : 3 * (log2Size - 2) + ((log2Size - 1) >> 2));
  const shift = chroma ? log2Size - 2 : (log2Size + 1) >> 2;
  let prefix = 0;
  while (prefix < 2 * log2Size - 1 && readBin(base + (prefix >> shift))) prefix++;
  return prefix;
}

function readLastSuffix(prefix: i32): i32 {
  const bits = (prefix >> 1) - 1;
  return prefix <= 3 ? prefix : ((2 + (prefix & 1)) << bits) + readBypassBits(bits);
}

/** Fills `LEVELS` for a group. The first eight have a flag for being above 1, and the first of those for being above 2. */
function readLevels(count: i32, chroma: bool, group: i32): void {
  const set = (chroma ? 4 : group ? 2 : 0) + i32(aboveOneContext == 0);
  let context = 1;
  let aboveOne = 0;
  for (let index = 0; index < min(count, 8); index++) {
    const flag = inline.always(readBin(ABOVE_ONE + 4 * set + context));
    aboveOne |= flag << index;
    context = select(0, min(context + 1, 3), aboveOne);
  }
  aboveOneContext = context;
  const firstAboveOne = aboveOne & -aboveOne;
  const aboveTwo = aboveOne && readBin(ABOVE_TWO + set) ? firstAboveOne : 0;
  const unfinished = (aboveOne ^ firstAboveOne) | aboveTwo | 0xff00;

  // A hidden sign is the last coefficient's, and is the parity of their sum.
  const hidden = i32(signHiding && <i32>load<u8>(STEPS) - load<u8>(STEPS + count - 1) > 3);
  const signs = readBypassBits(count - hidden) << hidden;
  let rice = 0;
  let sum = 0;
  for (let index = 0; index < count; index++) {
    let level = 1 + ((aboveOne >> index) & 1) + ((aboveTwo >> index) & 1);
    if ((unfinished >> index) & 1) {
      level += readRemainder(rice);
      rice = min(4, rice + i32(level > 3 << rice));
    }
    sum += level;
    const negative = ((signs >> (count - 1 - index)) & 1) | (hidden & sum & i32(index == count - 1));
    store<i32>(LEVELS + 4 * index, select(-level, level, negative));
  }
}

/** 9.3.3.11. */
function readRemainder(rice: i32): i32 {
  const prefix = readBypassOnes(19);
  if (prefix <= 3) return (prefix << rice) + (rice ? readBypassBits(rice) : 0);
  return (((1 << (prefix - 3)) + 2) << rice) + readBypassBits(prefix - 3 + rice);
}
