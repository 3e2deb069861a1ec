import { bytesOf, startKernel } from '../../system/kernel.ts';
import type { Pixels } from './pixels.ts';

/** What kernels/resample.ts exports. */
interface Resampler {
  FREE: { value: number };
  resampleAndTranspose: (
    from: number,
    width: number,
    height: number,
    to: number,
    rows: number,
    scratch: number,
  ) => void;
}

const SPARE_BYTES = 8;

let kernel: ReturnType<typeof startKernel<Resampler>> | undefined;

/** RGB pixels as a square. For so few of them, merely starting one of sharp's pipelines would cost more than this does. */
export function squash({ data, width, height }: Pixels, side: number): Uint8Array {
  kernel ??= startKernel<Resampler>('resample');
  const source = kernel.FREE.value;
  const halfway = source + data.length + SPARE_BYTES;
  const square = halfway + 3 * width * side + SPARE_BYTES;
  const scratch = square + 3 * side * side;
  const heap = bytesOf(kernel.memory, scratch + 5 * Math.max(width, height, side) + SPARE_BYTES);
  heap.set(data, source);
  kernel.resampleAndTranspose(source, width, height, halfway, side, scratch);
  kernel.resampleAndTranspose(halfway, side, width, square, side, scratch);
  return heap.slice(square, scratch);
}
