// 9.3: the arithmetic decoder.

// Where each syntax element's contexts begin.
export const SAO_MERGE = 0;
export const SAO_TYPE = 1;
export const SPLIT_CU = 2;
export const PART_MODE = 5;
export const LIKELY_MODE = 6;
export const CHROMA_MODE = 7;
export const SPLIT_TRANSFORM = 8;
export const CBF_LUMA = 11;
export const CBF_CHROMA = 13;
export const QP_DELTA = 17;
export const TRANSFORM_SKIP = 19;
export const LAST_X = 21;
export const LAST_Y = 39;
export const CODED_GROUP = 57;
export const SIGNIFICANT = 61;
export const ABOVE_ONE = 103;
export const ABOVE_TWO = 127;
const CONTEXT_COUNT = 133;

/** Tables 9-5 to 9-31, for an I slice. */
const INITIAL_VALUES = memory.data<u8>([
  153, 200, 139, 141, 157, 184, 184, 63, 153, 138, 138, 111, 141, 94, 138, 182, 154, 154, 154, 139, 139, 110, 110, 124,
  125, 140, 153, 125, 127, 140, 109, 111, 143, 127, 111, 79, 108, 123, 63, 110, 110, 124, 125, 140, 153, 125, 127, 140,
  109, 111, 143, 127, 111, 79, 108, 123, 63, 91, 171, 134, 141, 111, 111, 125, 110, 110, 94, 124, 108, 124, 107, 125,
  141, 179, 153, 125, 107, 125, 141, 179, 153, 125, 107, 125, 141, 179, 153, 125, 140, 139, 182, 182, 152, 136, 152,
  136, 153, 136, 139, 111, 136, 139, 111, 140, 92, 137, 138, 140, 152, 138, 139, 153, 74, 149, 92, 139, 107, 122, 152,
  140, 179, 166, 182, 140, 227, 122, 197, 138, 153, 136, 167, 152, 152,
]);
/** rangeTabLps: four for each state. */
const UNLIKELY_RANGES = memory.data<u8>([
  128, 176, 208, 240, 128, 167, 197, 227, 128, 158, 187, 216, 123, 150, 178, 205, 116, 142, 169, 195, 111, 135, 160,
  185, 105, 128, 152, 175, 100, 122, 144, 166, 95, 116, 137, 158, 90, 110, 130, 150, 85, 104, 123, 142, 81, 99, 117,
  135, 77, 94, 111, 128, 73, 89, 105, 122, 69, 85, 100, 116, 66, 80, 95, 110, 62, 76, 90, 104, 59, 72, 86, 99, 56, 69,
  81, 94, 53, 65, 77, 89, 51, 62, 73, 85, 48, 59, 69, 80, 46, 56, 66, 76, 43, 53, 63, 72, 41, 50, 59, 69, 39, 48, 56,
  65, 37, 45, 54, 62, 35, 43, 51, 59, 33, 41, 48, 56, 32, 39, 46, 53, 30, 37, 43, 50, 29, 35, 41, 48, 27, 33, 39, 45,
  26, 31, 37, 43, 24, 30, 35, 41, 23, 28, 33, 39, 22, 27, 32, 37, 21, 26, 30, 35, 20, 24, 29, 33, 19, 23, 27, 31, 18,
  22, 26, 30, 17, 21, 25, 28, 16, 20, 23, 27, 15, 19, 22, 25, 14, 18, 21, 24, 14, 17, 20, 23, 13, 16, 19, 22, 12, 15,
  18, 21, 12, 14, 17, 20, 11, 14, 16, 19, 11, 13, 15, 18, 10, 12, 15, 17, 10, 12, 14, 16, 9, 11, 13, 15, 9, 11, 12, 14,
  8, 10, 12, 14, 8, 9, 11, 13, 7, 9, 11, 12, 7, 9, 10, 12, 7, 8, 10, 11, 6, 8, 9, 11, 6, 7, 9, 10, 6, 7, 8, 9,
]);
/** transIdxLps. */
const AFTER_UNLIKELY = memory.data<u8>([
  0, 0, 1, 2, 2, 4, 4, 5, 6, 7, 8, 9, 9, 11, 11, 12, 13, 13, 15, 15, 16, 16, 18, 18, 19, 19, 21, 21, 22, 22, 23, 24, 24,
  25, 26, 26, 27, 27, 28, 29, 29, 30, 30, 30, 31, 32, 32, 33, 33, 33, 34, 34, 35, 35, 35, 36, 36, 36, 37, 37, 37, 38,
  38,
]);

/** A context is a byte: `4 × state + 2 × the likely bin`. */
const CONTEXTS = memory.data(CONTEXT_COUNT);
const SAVED_CONTEXTS = memory.data(CONTEXT_COUNT);
/** What a context becomes after its likely bin and, a byte on, after the other. */
const TRANSITIONS = memory.data(256);
for (let context = 0; context < 4 * 63; context += 2) {
  const likely = context & 2;
  store<u8>(TRANSITIONS + context, 4 * min(62, (context >> 2) + 1) + likely);
  store<u8>(
    TRANSITIONS + context,
    4 * load<u8>(AFTER_UNLIKELY + (context >> 2)) + (context < 4 ? 2 - likely : likely),
    1,
  );
}

let next: usize = 0;
let end: usize = 0;
let range: u32 = 0;
/** ivlOffset, followed by `spare` bits that have been read ahead. */
let offset: u64 = 0;
let spare: i32 = 0;

export function resetContexts(qp: i32): void {
  for (let index = 0; index < CONTEXT_COUNT; index++) {
    const value: i32 = load<u8>(INITIAL_VALUES + index);
    const state = max(1, min(126, ((((value >> 4) * 5 - 45) * qp) >> 4) + 8 * (value & 15) - 16));
    store<u8>(CONTEXTS + index, state > 63 ? 4 * (state - 64) + 2 : 4 * (63 - state));
  }
}

export function saveContexts(): void {
  memory.copy(SAVED_CONTEXTS, CONTEXTS, CONTEXT_COUNT);
}

export function restoreContexts(): void {
  memory.copy(CONTEXTS, SAVED_CONTEXTS, CONTEXT_COUNT);
}

export function startReading(from: usize, to: usize): void {
  next = from;
  end = to;
  range = 510;
  offset = 0;
  spare = 0;
  consume(9);
}

/** The first byte that no bin has used. It is past the end if the data ran out. */
export function firstUnread(): usize {
  return next - (spare >> 3);
}

function consume(bits: i32): void {
  spare -= bits;
  if (spare >= 0) return;
  offset = (offset << 32) | bswap(load<u32>(min(next, end)));
  next += 4;
  spare += 32;
}

export function readBin(index: i32): i32 {
  const context: u32 = load<u8>(index, CONTEXTS);
  const unlikelyRange: u32 = load<u8>((context & ~3) + ((range >> 6) & 3), UNLIKELY_RANGES);
  const likelyRange = range - unlikelyRange;
  const bar = (<u64>likelyRange) << spare;
  const unlikely = offset >= bar;
  offset -= select<u64>(bar, 0, unlikely);
  store<u8>(index, load<u8>(context + u32(unlikely), TRANSITIONS), CONTEXTS);
  const narrowed = select(unlikelyRange, likelyRange, unlikely);
  const shift = clz(narrowed) - 23;
  range = narrowed << shift;
  consume(shift);
  return ((context >> 1) & 1) ^ u32(unlikely);
}

export function readBypass(): i32 {
  consume(1);
  const bar = (<u64>range) << spare;
  const bin = offset >= bar;
  offset -= select<u64>(bar, 0, bin);
  return i32(bin);
}

/** Up to 20 bypass bins as a number. Reading them one by one would be long division. */
export function readBypassBits(count: i32): i32 {
  consume(count);
  const bar = (<u64>range) << spare;
  const bits = offset / bar;
  offset -= bits * bar;
  return (<i32>bits) & ((1 << count) - 1);
}

/** The number of bypass bins that are 1 before a 0, up to `most`. */
export function readBypassOnes(most: i32): i32 {
  let ones = 0;
  while (ones < most && readBypass()) ones++;
  return ones;
}

export function readEnding(): bool {
  range -= 2;
  if (offset >= (<u64>range) << spare) return true;
  const shift = i32(range < 256);
  range <<= shift;
  consume(shift);
  return false;
}
