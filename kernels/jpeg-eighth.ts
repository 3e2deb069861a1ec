// Decodes the scan of a sequential YCbCr JPEG (ITU-T T.81) at an eighth of its size, to the very bytes that libjpeg
// gives. A block then is one pixel, its DC coefficient, so its other codes are stepped over, several at a lookup.

export const MORE = 0;
export const DONE = 1;
export const DAMAGED = 2;

export const INPUT_BYTES = 1 << 18;
/** No MCU is longer: six blocks of 64 codes, each of at most 31 bits, and a restart marker. */
const MCU_BYTES = 2048;
const STREAM_BYTES = INPUT_BYTES + 3 * MCU_BYTES;

const SHORT_BITS = 10;
const LONGEST_BITS = 16;
const STRIDE_BITS = 13;
const END_OF_BLOCK = 128;
const SIXTEEN_ZEROS = 0xf0;

// A Huffman table is three arrays of u16, each indexed by the bits that come next.
/** `symbol << 8 | length`, or 0 for a longer code. */
const SHORT_CODES = 0;
/** The same for every code, and 0 for bits that are none. */
const ALL_CODES = SHORT_CODES + (2 << SHORT_BITS);
/** `coefficients << 8 | bits` for as many AC codes as are in sight. See `skipCoefficients`. */
const STRIDES = ALL_CODES + (2 << LONGEST_BITS);
const TABLE_BYTES = STRIDES + (2 << STRIDE_BITS);

const TABLES = memory.data(8 * TABLE_BYTES, 16);
/** What the caller hands over: a table's definition, or the next bytes of the scan. */
export const INPUT = memory.data(INPUT_BYTES + 16, 16);
/** The end of the scan's unstuffed bytes, which run backwards so that a little-endian load gives their bits in order. */
const STREAM = memory.data(STREAM_BYTES, 16) + STREAM_BYTES;
/** Per column of a block: its first row's term, and the sum of its odd rows' terms. */
const COLUMN_SUMS = memory.data(16 * 4, 16);
/** The MCU's pixels, less 128, as i32: four of Y, four of Cb, four of Cr. */
const SAMPLES = memory.data(12 * 4, 16);
/** RGB rows with no padding. */
export const OUTPUT = __heap_base;

/** For each coefficient in zigzag order, `8 × row + column`. */
const ZIGZAG = memory.data<u8>([
  0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5, 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
  35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47,
  55, 62, 63,
]);
/** The mean of each cosine over the first half of a block, where the constant one's is 2¹⁵. */
const HALF_MEANS = memory.data<i32>([32768, 29692, 0, -10426, 0, 6967, 0, -5906]);

@unmanaged
class Component {
  dcTable: usize = 0;
  acTable: usize = 0;
  dcStep: i32 = 0;
  /** The last block's DC coefficient. */
  dc: i32 = 0;
}
/** A component is followed by an i32 for each coefficient: its quantisation step times its row's half mean. */
const WEIGHTS = <i32>offsetof<Component>();
const COMPONENT_BYTES = WEIGHTS + 64 * 4;
const COMPONENTS = memory.data(3 * COMPONENT_BYTES, 16);

// The picture, in output pixels; the blocks of Y in an MCU; and the MCUs.
let width = 0;
let height = 0;
let across = 0;
let down = 0;
let mcuColumns = 0;
let mcuRows = 0;
let restartInterval = 0;

let column = 0;
let row = 0;
let sinceRestart = 0;
let restartsMet = 0;
let restartsPassed = 0;
/** Bytes in the stream, and bits of it that have been decoded. */
let filled: u32 = 0;
let position: u32 = 0;
let inMarker = false;
let damaged = false;

function tableAt(slot: i32): usize {
  return TABLES + slot * TABLE_BYTES;
}

function componentAt(index: i32): Component {
  return changetype<Component>(COMPONENTS + index * COMPONENT_BYTES);
}

/** Starts a picture of the given size in full. `OUTPUT` must have room for its eighth, rounded down. */
export function begin(fullWidth: i32, fullHeight: i32, lumaAcross: i32, lumaDown: i32, interval: i32): void {
  width = fullWidth / 8;
  height = fullHeight / 8;
  across = lumaAcross;
  down = lumaDown;
  mcuColumns = (fullWidth - 1) / (8 * across) + 1;
  mcuRows = (fullHeight - 1) / (8 * down) + 1;
  restartInterval = interval;
  column = row = sinceRestart = restartsMet = restartsPassed = 0;
  filled = position = 0;
  inMarker = damaged = false;
}

/** `INPUT` holds the number of codes of each length, and then their symbols. Slots 0 to 3 are DC, and 4 to 7 are AC. */
export function defineTable(slot: i32): void {
  const table = tableAt(slot);
  memory.fill(table, 0, STRIDES);
  let symbols = INPUT + LONGEST_BITS;
  for (let length = 1, first = 0; length <= LONGEST_BITS; length++) {
    for (let count = load<u8>(INPUT + length - 1); count > 0; count--) {
      const symbol: i32 = load<u8>(symbols++);
      const end = first + (1 << (LONGEST_BITS - length));
      if (end >= 1 << LONGEST_BITS || (slot < 4 && symbol > 15)) {
        damaged = true;
        return;
      }
      const code = (symbol << 8) | length;
      for (; first < end; first++) store<u16>(table + 2 * first, code, ALL_CODES);
    }
  }
  for (let bits = 0; bits < 1 << SHORT_BITS; bits++) {
    const code: i32 = load<u16>(table + ((2 * bits) << (LONGEST_BITS - SHORT_BITS)), ALL_CODES);
    store<u16>(table + 2 * bits, (code & 0xff) <= SHORT_BITS ? code : 0, SHORT_CODES);
  }
  if (slot < 4) return;
  for (let bits = 0; bits < 1 << STRIDE_BITS; bits++) store<u16>(table + 2 * bits, strideOver(table, bits), STRIDES);
}

/** `INPUT` holds the component's 64 quantisation steps, as bytes in zigzag order. */
export function defineComponent(index: i32, dcSlot: i32, acSlot: i32): void {
  const component = componentAt(index);
  component.dcTable = tableAt(dcSlot);
  component.acTable = tableAt(acSlot);
  component.dcStep = load<u8>(INPUT);
  component.dc = 0;
  for (let k = 0; k < 64; k++) {
    const weight = halfMean(load<u8>(ZIGZAG + k) >> 3) * load<u8>(INPUT + k);
    store<i32>(changetype<usize>(component) + 4 * k, weight, WEIGHTS);
  }
}

/** Takes the next `length` bytes of the file from `INPUT`, and decodes as far as they go. */
export function feed(length: i32): i32 {
  const spent = position >> 3;
  memory.copy(STREAM - (filled - spent), STREAM - filled, filled - spent);
  filled -= spent;
  position &= 7;
  const ended = unstuff(INPUT, INPUT + length);
  const limit = 8 * (ended ? <i32>filled : <i32>filled - MCU_BYTES);
  while (row < mcuRows && <i32>position < limit && !damaged) decodeMcu();

  if (damaged || position > 8 * filled) return DAMAGED;
  if (ended) return row == mcuRows && restartsMet == restartsPassed ? DONE : DAMAGED;
  return <i32>position >= limit ? MORE : DAMAGED;
}

/** Adds bytes to the stream, less the zero that follows each 0xff. Restart markers stay. True at the end of the image. */
function unstuff(at: usize, end: usize): bool {
  while (at < end) {
    if (inMarker) {
      const marker = load<u8>(at++);
      if (marker == 0xd9) return true;
      inMarker = marker == 0xff;
      if (inMarker) continue;
      store<u8>(STREAM - ++filled, 0xff);
      if (marker == 0) continue;
      store<u8>(STREAM - ++filled, marker);
      if (marker != 0xd0 + (restartsMet++ & 7)) damaged = true;
      continue;
    }
    let to = STREAM - filled;
    let marks = 0;
    const start = at;
    for (; at < end; at += 16) {
      const bytes = v128.load(at);
      to -= 16;
      v128.store(to, i8x16.shuffle(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
      marks = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(-1)));
      if (marks) break;
    }
    at = min(end, at + ctz(marks));
    filled += <u32>(at - start);
    inMarker = at++ < end;
  }
  return false;
}

/** The stream's bits from a position, first bit highest. At least 57 are real. */
function bitsAt(at: u32): u64 {
  return load<u64>(STREAM - 8 - (at >> 3)) << (at & 7);
}

function codeIn(table: usize, bits: u64): u32 {
  const short: u32 = load<u16>(table + 2 * <u32>(bits >> (64 - SHORT_BITS)), SHORT_CODES);
  return short ? short : load<u16>(table + 2 * <u32>(bits >> (64 - LONGEST_BITS)), ALL_CODES);
}

/** F.2.2.1: a number of `size` bits, which is negative if the first of them is 0. */
function numberIn(bits: u64, size: u32): i32 {
  return <i32>((bits >> 1) >> (63 - size)) + ((<i32>((<i64>~bits) >> 63)) & (1 - (1 << size)));
}

/** How many coefficients an AC symbol stands for, or 0 if it ends the block. */
function runOf(symbol: u32): u32 {
  return symbol & 15 || symbol == SIXTEEN_ZEROS ? (symbol >> 4) + 1 : 0;
}

/** An end of block counts as one coefficient, since a full block has none. With no code in sight, it is 64 and no bits. */
function strideOver(table: usize, sight: u64): u32 {
  let bits: u32 = 0;
  let coefficients: u32 = 0;
  while (bits < <u32>STRIDE_BITS) {
    const code = codeIn(table, sight << (64 - STRIDE_BITS + bits));
    const run = runOf(code >> 8);
    if (!code || bits + (code & 0xff) > <u32>STRIDE_BITS || coefficients + run > 62) break;
    bits += (code & 0xff) + ((code >> 8) & 15);
    if (!run) return ((END_OF_BLOCK + coefficients + 1) << 8) | bits;
    coefficients += run;
  }
  return ((bits ? coefficients : 64) << 8) | bits;
}

/** Steps over a block's AC codes, and gives the position after them. `next` is the bits at `at`. */
function skipCoefficients(table: usize, at: u32, next: u64): u32 {
  let k: u32 = 1;
  while (true) {
    let stride: u32;
    do {
      stride = load<u16>(table + 2 * <u32>(next >> (64 - STRIDE_BITS)), STRIDES);
      // The two loads do not wait for each other. A shift heeds only the low six bits of its count.
      next = bitsAt(at) << stride;
      at += stride & 0xff;
      k += stride >> 8;
    } while (k < 64);
    if (k % END_OF_BLOCK <= 64) break;

    // The stride ran into the next block, or met a long code. It is taken back, and one code is read alone.
    at -= stride & 0xff;
    const code = codeIn(table, bitsAt(at));
    const run = runOf(code >> 8);
    if (!code) damaged = true;
    at += (code & 0xff) + ((code >> 8) & 15);
    k += run - (stride >> 8);
    if (!run || k >= 64) break;
    next = bitsAt(at);
  }
  return at;
}

function halfMean(frequency: i32): i32 {
  return load<i32>(HALF_MEANS + 4 * frequency);
}

/** Reads a block's AC codes in full, and stores the means of its four quarters. Gives the position after them. */
function readQuarters(component: Component, at: u32, samples: usize): u32 {
  for (let part = 0; part < 64; part += 16) v128.store(COLUMN_SUMS + part, i32x4.splat(0));
  store<i32>(COLUMN_SUMS, component.dc * load<i32>(changetype<usize>(component), WEIGHTS));
  for (let k: u32 = 0; k < 63;) {
    const bits = bitsAt(at);
    const code = codeIn(component.acTable, bits);
    const size = (code >> 8) & 15;
    const run = runOf(code >> 8);
    at += (code & 0xff) + size;
    k += run;
    if (!code || k > 63) damaged = true;
    if (!run || k > 63) break;
    const place = load<u8>(ZIGZAG + k);
    const sum = COLUMN_SUMS + 8 * (place & 7) + 4 * i32(place > 7);
    const weight = load<i32>(changetype<usize>(component) + 4 * k, WEIGHTS);
    store<i32>(sum, load<i32>(sum) + weight * numberIn(bits << code, size));
  }
  storeHalf(samples, 1);
  storeHalf(samples + 8, -1);
  return at;
}

/** A column's mean over the upper (1) or lower (-1) half, rounded where libjpeg rounds it. */
function columnMean(index: i32, sign: i32): i32 {
  return (load<i32>(COLUMN_SUMS + 8 * index) + sign * load<i32>(COLUMN_SUMS + 8 * index + 4) + (1 << 12)) >> 13;
}

function storeHalf(samples: usize, sign: i32): void {
  const even = halfMean(0) * columnMean(0, sign) + (1 << 19);
  const odd =
    halfMean(1) * columnMean(1, sign) +
    halfMean(3) * columnMean(3, sign) +
    halfMean(5) * columnMean(5, sign) +
    halfMean(7) * columnMean(7, sign);
  store<i32>(samples, (even + odd) >> 20);
  store<i32>(samples, (even - odd) >> 20, 4);
}

function decodeMcu(): void {
  if (restartInterval && sinceRestart++ == restartInterval) restart();
  const lumaBlocks = across * down;
  let at = position;
  for (let block = 0; block < lumaBlocks + 2; block++) {
    const index = max(0, block - lumaBlocks + 1);
    const component = componentAt(index);
    const bits = bitsAt(at);
    const code = codeIn(component.dcTable, bits);
    if (!code) damaged = true;
    const length = (code & 0xff) + (code >> 8);
    component.dc += numberIn(bits << code, code >> 8);
    const mean = (component.dc * component.dcStep + 4) >> 3;
    // Colour that is halved both ways has four pixels to a block.
    if (index && lumaBlocks == 4) {
      at = readQuarters(component, at + length, SAMPLES + 16 * index);
    } else {
      if (index) v128.store(SAMPLES + 16 * index, i32x4.splat(mean));
      else store<i32>(SAMPLES + 4 * block, mean);
      at = skipCoefficients(component.acTable, at + length, bits << length);
    }
  }
  position = at;
  paintMcu();
  if (++column < mcuColumns) return;
  column = 0;
  row++;
}

function restart(): void {
  position = (position + 7) & ~7;
  if (bitsAt(position) >> 48 != 0xffd0 + (restartsPassed++ & 7)) damaged = true;
  position += 16;
  sinceRestart = 1;
  for (let index = 0; index < 3; index++) componentAt(index).dc = 0;
}

function samplesOf(index: i32): v128 {
  return i32x4.min_s(i32x4.max_s(v128.load(SAMPLES + 16 * index), i32x4.splat(-128)), i32x4.splat(127));
}

/** JFIF's conversion, with factors in units of 2⁻¹⁶. */
function channel(ofCb: i32, ofCr: i32): v128 {
  const colour = i32x4.add(i32x4.mul(samplesOf(1), i32x4.splat(ofCb)), i32x4.mul(samplesOf(2), i32x4.splat(ofCr)));
  return i32x4.add(samplesOf(0), i32x4.shr_s(i32x4.add(colour, i32x4.splat(257 << 15)), 16));
}

function paintMcu(): void {
  const blue = channel(116130, 0);
  const planes = i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(channel(0, 91881), channel(-22554, -46802)),
    i16x8.narrow_i32x4_s(blue, blue),
  );
  v128.store(SAMPLES, i8x16.shuffle(planes, planes, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
  for (let pixel = 0; pixel < across * down; pixel++) {
    const x = column * across + (pixel & (across - 1));
    const y = row * down + (pixel >> (across - 1));
    if (x >= width || y >= height) continue;
    const to = OUTPUT + 3 * (y * width + x);
    store<u16>(to, load<u16>(SAMPLES + 4 * pixel));
    store<u8>(to, load<u8>(SAMPLES + 4 * pixel, 2), 2);
  }
}
