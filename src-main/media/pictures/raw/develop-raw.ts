import { UserError } from '../../../system/user-error.ts';
import { area, type Demand, type Opened, type Size } from '../geometry.ts';
import { fromPixels, type Pixels, refuseIfHuge, resized } from '../pixels.ts';
import { wasmOptions } from '../wasm-module.ts';

/** Patterned pixel grouping: several times as fast as LibRaw's default, and the same once shrunk. */
const QUICK_DEMOSAIC = 2;
/** LibRaw's code for orientation 5, the one sideways turn for which its wrapper does not swap width and height. */
const TRANSPOSED = 4;
/** LibRaw's memory ends at 2 GB, and a picture developed at its full size takes some 17 bytes a pixel. */
const MOST_PIXELS_IN_FULL = 110_000_000;

// The package's own entry needs a browser's Worker, so this is the module behind it.
const MODULE = 'libraw-wasm/dist/libraw';
interface LibRaw {
  open: (file: Uint8Array, settings: object) => void;
  metadata: (full: boolean) => Size & { flip: number };
  imageData: () => (Size & { data: Uint8Array; colors: Pixels['channels'] }) | undefined;
}
type Start = (options: object) => Promise<{ LibRaw: new () => LibRaw }>;

/** Makes a picture from the sensor's readings, with the camera's white balance. */
export async function developRaw(file: Buffer, demand: Demand): Promise<Opened> {
  const complaints: string[] = [];
  const { default: start } = (await import(`${MODULE}.js`)) as { default: Start };
  const raw = new (await start(wasmOptions(`${MODULE}.wasm`, (line) => complaints.push(line)))).LibRaw();

  const { width, height, flip } = attempt(() => (raw.open(file, {}), raw.metadata(false)));
  const size = flip === TRANSPOSED ? { width: height, height: width } : { width, height };
  refuseIfHuge(size);
  const halfSize = 4 * area(demand.shrink(size)) * demand.least ** 2 <= area(size) || area(size) > MOST_PIXELS_IN_FULL;
  const picture = attempt(() => {
    raw.open(file, { halfSize, useCameraWb: true, userQual: QUICK_DEMOSAIC });
    return raw.imageData();
  });
  // LibRaw makes up the readings that it cannot find, and only prints that it did.
  if (complaints.some((line) => /end of file|corrupt/i.test(line)))
    throw new Error('its sensor data cannot be decoded');
  const image = fromPixels({ ...picture, channels: picture.colors });
  return { size, decoded: picture, image: resized(image, demand.shrink(picture)) };
}

// What LibRaw throws is a bare pointer to a C++ exception.
function attempt<Result>(step: () => Result | undefined): Result {
  const failure = new UserError('It is a RAW file that is damaged, or of a kind that Hashlight cannot develop.');
  try {
    const result = step();
    if (result) return result;
  } catch (cause) {
    failure.cause = cause;
  }
  throw failure;
}
