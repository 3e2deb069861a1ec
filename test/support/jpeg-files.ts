import { Random } from '../../src-main/system/random.ts';
import { joined, words } from './containers.ts';

// sharp writes neither restart markers nor 4:2:2, so this does. Each length of code from 4 bits to 16 is in use.
const DC_SYMBOLS = Array.from({ length: 12 }, (_, size) => size);
const AC_SYMBOLS = [0, 0xf0, ...Array.from({ length: 160 }, (_, at) => ((at % 16) << 4) | (1 + (at >> 4)))];
const DC_COUNTS = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0];
const AC_COUNTS = [0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 114];

function codesOf(counts, symbols) {
  let code = 0;
  const codes = counts.flatMap((count, at) => {
    code *= 2;
    return Array.from({ length: count }, () => (code++).toString(2).padStart(at + 1, '0'));
  });
  return new Map(symbols.map((symbol, at) => [symbol, codes[at]]));
}
const [DC, AC] = [codesOf(DC_COUNTS, DC_SYMBOLS), codesOf(AC_COUNTS, AC_SYMBOLS)];

function coded(codes, zeros, value) {
  const size = 32 - Math.clz32(Math.abs(value));
  const bits = (value < 0 ? value + 2 ** size - 1 : value).toString(2).padStart(size, '0');
  return codes.get((zeros << 4) | size) + (size ? bits : '');
}

const segment = (marker, ...parts) => joined(words(1, 0xff, marker), words(2, joined(...parts).length + 2), ...parts);

/** A baseline JPEG of random blocks, from empty ones to full. `fill` bytes pad each marker in the scan. */
export function jpegOfBlocks({ width, height, across, down, restartInterval = 0, fill = 0, seed = 1 }) {
  const random = new Random(seed);
  const near = (most) => Math.round((2 * random.uniform() - 1) * most);
  function block(lastDcs, component) {
    const [dc, density] = [near(300), random.uniform() ** 2 * 1.2];
    let [bits, zeros] = [coded(DC, 0, dc - lastDcs[component]), 0];
    lastDcs[component] = dc;
    for (let k = 1; k < 64; k++) {
      const value = random.uniform() < density ? near(2 ** (5 * random.uniform())) : 0;
      if (value) bits += AC.get(0xf0).repeat(zeros >> 4) + coded(AC, zeros & 15, value);
      zeros = value ? 0 : zeros + 1;
    }
    return bits + (zeros ? AC.get(0) : '');
  }
  const mcus = Math.ceil(width / 8 / across) * Math.ceil(height / 8 / down);
  const components = [...Array(across * down).fill(0), 1, 2];
  const interval = restartInterval || mcus;
  const intervals = Array.from({ length: Math.ceil(mcus / interval) }, (_, at) => {
    const lastDcs = [0, 0, 0];
    const length = Math.min(interval, mcus - at * interval);
    const bits = Array.from({ length }, () => components.map((component) => block(lastDcs, component)).join(''));
    const bytes = bits
      .join('')
      .match(/.{1,8}/g)
      .map((byte) => parseInt(byte.padEnd(8, '1'), 2));
    const marker = (at + 1) * interval < mcus ? 0xd0 + (at % 8) : 0xd9;
    return Buffer.from([
      ...bytes.flatMap((byte) => (byte === 0xff ? [byte, 0] : byte)),
      ...Array(1 + fill).fill(0xff),
      marker,
    ]);
  });
  return joined(
    '\xff\xd8',
    segment(0xdb, '\0', Buffer.from(Array.from({ length: 64 }, (_, k) => 3 + (k % 4)))),
    segment(0xc0, '\x08', words(2, height, width), words(1, 3, 1, (across << 4) | down, 0, 2, 0x11, 0, 3, 0x11, 0)),
    segment(0xc4, words(1, 0, ...DC_COUNTS, ...DC_SYMBOLS, 0x10, ...AC_COUNTS, ...AC_SYMBOLS)),
    segment(0xdd, words(2, restartInterval)),
    segment(0xda, words(1, 3, 1, 0, 2, 0, 3, 0, 0, 63, 0)),
    intervals,
  );
}
