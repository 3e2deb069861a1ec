import type { ByteSource } from '../../byte-source.ts';
import { contentOf } from '../../containers/boxes.ts';
import { sizeInFrame } from '../../containers/jpeg-frame.ts';
import { jpegSegments, START_OF_SCAN } from '../../containers/jpeg-segments.ts';
import type { Size } from '../geometry.ts';

const MARKER = { baseline: 0xc0, extended: 0xc1, huffman: 0xc4, steps: 0xdb, restart: 0xdd, adobe: 0xee };
const isMetadata = (marker: number) => marker >> 4 === 0xe || marker === 0xfe;
/** Blocks across, and down, for each block of colour: 4:4:4, 4:2:2, 4:4:0 and 4:2:0. */
const LUMA_SAMPLINGS = [0x11, 0x21, 0x12, 0x22];
const ADOBE = { transformAt: 11, yCbCr: 1 };
/** Coefficients 0 to 63, each with all of its bits. */
const WHOLE_BLOCKS = '003f00';

/** A JPEG as cameras write it: 8 bits of Y, Cb and Cr, together in one Huffman-coded scan. */
export interface PlainScan extends Size {
  /** Where in the file its data begins. */
  start: number;
  /** Blocks of Y in an MCU. */
  across: number;
  down: number;
  restartInterval: number;
  /** By slot, 0 to 3 for DC and 4 to 7 for AC: the number of codes of each length, and then their symbols. */
  tables: Map<number, Buffer>;
  components: { dcSlot: number; acSlot: number; steps: Buffer }[];
}

/** Reads a JPEG's header. Undefined if there is anything unusual about it. */
export function readPlainScan(bytes: ByteSource): PlainScan | undefined {
  const contents = new Map<number, Buffer[]>(Object.values(MARKER).map((marker) => [marker, []]));
  for (const segment of jpegSegments(bytes)) {
    const { marker, end } = segment;
    if (marker === START_OF_SCAN) return plainScan(contentOf(bytes, segment), end, (marker) => contents.get(marker)!);
    if (!contents.get(marker)?.push(contentOf(bytes, segment)) && !isMetadata(marker)) break;
  }
  return undefined;
}

function plainScan(scan: Buffer, start: number, all: (marker: number) => Buffer[]): PlainScan | undefined {
  const [frame, ...otherFrames] = [...all(MARKER.baseline), ...all(MARKER.extended)];
  const restart = all(MARKER.restart).at(-1) ?? Buffer.alloc(2);
  if (frame?.length !== 15 || frame[0] !== 8 || otherFrames.length || restart.length !== 2) return undefined;
  if (scan[0] !== 3 || scan.toString('hex', 7) !== WHOLE_BLOCKS) return undefined;
  const ids = String.fromCharCode(frame[6]!, frame[9]!, frame[12]!);
  if (ids === 'RGB' || all(MARKER.adobe).some((adobe) => adobe[ADOBE.transformAt] !== ADOBE.yCbCr)) return undefined;

  const stepTables = tablesIn(all(MARKER.steps), (key) => (key < 4 ? 64 : undefined));
  const codeTables = tablesIn(all(MARKER.huffman), (_, rest) => rest.subarray(0, 16).reduce((a, b) => a + b, 16));
  const tables: PlainScan['tables'] = new Map();
  const components: PlainScan['components'] = [];
  for (let index = 0; index < 3; index++) {
    const [id, sampling = 0, stepsKey = 0] = frame.subarray(6 + 3 * index);
    const [scanned, keys = 0] = scan.subarray(1 + 2 * index);
    const [dcSlot, acSlot] = [keys >> 4, 4 + (keys & 15)];
    const [steps, dc, ac] = [stepTables?.get(stepsKey), codeTables?.get(dcSlot), codeTables?.get(0x10 | (keys & 15))];
    const usual = index ? sampling === 0x11 : LUMA_SAMPLINGS.includes(sampling);
    if (!usual || scanned !== id || dcSlot > 3 || acSlot > 7 || !steps || !dc || !ac) return undefined;
    tables.set(dcSlot, dc).set(acSlot, ac);
    components.push({ dcSlot, acSlot, steps });
  }
  const [across, down] = [frame[7]! >> 4, frame[7]! & 15];
  return { ...sizeInFrame(frame), start, across, down, restartInterval: restart.readUInt16BE(), tables, components };
}

/** A segment holds tables one after another, each behind a byte that is its key. */
function tablesIn(segments: Buffer[], lengthOf: (key: number, rest: Buffer) => number | undefined) {
  const tables = new Map<number, Buffer>();
  for (const segment of segments) {
    for (let at = 0; at < segment.length;) {
      const [key, rest] = [segment[at]!, segment.subarray(at + 1)];
      const length = lengthOf(key, rest) ?? Infinity;
      if (length > rest.length) return undefined;
      tables.set(key, rest.subarray(0, length));
      at += 1 + length;
    }
  }
  return tables;
}
