import { parentPort, workerData } from 'node:worker_threads';
import type { LibRawSettings } from 'libraw-wasm';
import { area, type Size } from '../geometry.ts';
import { wasmOptions } from '../wasm-module.ts';

/** Patterned pixel grouping: quicker than LibRaw's default, and the same once shrunk. */
const QUICK_DEMOSAIC = 2;
/** LibRaw's code for orientation 5, the one sideways turn for which its wrapper does not swap width and height. */
const TRANSPOSED = 4;
/** LibRaw's memory ends at 2 GB, so a larger picture is developed at half its width. */
const MOST_PIXELS_IN_FULL = 105_000_000;

export interface Order {
  file: Uint8Array;
  /** The least that the picture's long side may come out at, if the sensor has that much. */
  longSide: number;
}

type Picture = Size & { data: Uint8Array<ArrayBuffer>; colors: 1 | 3 };

/** Upright and in sRGB. `size` is the full picture's. */
export interface Developed {
  size: Size;
  picture: Picture;
}

interface LibRaw {
  open: (file: Uint8Array, settings: LibRawSettings) => void;
  metadata: (full: boolean) => Size & { flip: number };
  imageData: () => Picture;
}
type Start = (options: object) => Promise<{ LibRaw: new () => LibRaw }>;

// The package's own entry needs a browser, so this is the module behind it.
const MODULE = 'libraw-wasm/dist/libraw';

async function develop({ file, longSide }: Order): Promise<Developed> {
  const complaints: string[] = [];
  const { default: start } = (await import(`${MODULE}.js`)) as { default: Start };
  const raw = new (await start(wasmOptions(`${MODULE}.wasm`, (line) => complaints.push(line)))).LibRaw();

  raw.open(file, {});
  const { width, height, flip } = raw.metadata(false);
  const size = flip === TRANSPOSED ? { width: height, height: width } : { width, height };
  const halfSize = Math.max(width, height) >= 2 * longSide || area(size) > MOST_PIXELS_IN_FULL;
  raw.open(file, { halfSize, useCameraWb: true, userQual: QUICK_DEMOSAIC });
  const picture = raw.imageData();
  // LibRaw makes up the readings that it cannot find, and only prints that it did.
  if (complaints.some((line) => /end of file|corrupt/i.test(line))) throw new Error(complaints.join());
  return { size, picture };
}

const developed = await develop(workerData as Order);
parentPort!.postMessage(developed, [developed.picture.data.buffer]);
