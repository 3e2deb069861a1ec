import { bytesOf, startKernel } from '../../../system/kernel.ts';
import type { ByteSource } from '../../byte-source.ts';
import type { Pixels } from '../pixels.ts';
import type { PlainScan } from './plain-scan.ts';

/** What kernels/jpeg-eighth.ts exports. */
interface JpegKernel extends Record<'MORE' | 'DONE' | 'INPUT' | 'INPUT_BYTES' | 'OUTPUT', { readonly value: number }> {
  begin: (width: number, height: number, across: number, down: number, restartInterval: number) => void;
  defineTable: (slot: number) => void;
  defineComponent: (index: number, dcSlot: number, acSlot: number) => void;
  feed: (length: number) => number;
}

let kernel: ReturnType<typeof startKernel<JpegKernel>> | undefined;

/** One pixel for each whole block, as stored. Undefined if the data is damaged. What follows the picture is left unread. */
export function decodeEighth(bytes: ByteSource, scan: PlainScan): Pixels | undefined {
  kernel ??= startKernel<JpegKernel>('jpeg-eighth');
  const { memory, INPUT, INPUT_BYTES, OUTPUT, MORE, DONE } = kernel;
  const [width, height] = [scan.width >> 3, scan.height >> 3];
  const end = OUTPUT.value + 3 * width * height;
  const heap = bytesOf(memory, end);
  const input = Buffer.from(heap.buffer, INPUT.value, INPUT_BYTES.value);

  kernel.begin(scan.width, scan.height, scan.across, scan.down, scan.restartInterval);
  for (const [slot, definition] of scan.tables) {
    input.set(definition);
    kernel.defineTable(slot);
  }
  for (const [index, { dcSlot, acSlot, steps }] of scan.components.entries()) {
    input.set(steps);
    kernel.defineComponent(index, dcSlot, acSlot);
  }
  let state = MORE.value;
  for (let at = scan.start; state === MORE.value && at < bytes.size; at += input.length) {
    const part = bytes.read(at, input.length, input);
    if (part.buffer !== input.buffer) input.set(part);
    state = kernel.feed(part.length);
  }
  if (state !== DONE.value) return undefined;
  return { data: heap.slice(OUTPUT.value, end), width, height, channels: 3 };
}
