import { UserError } from '../../../system/user-error.ts';
import { type Demand, longSide, type Opened, UNKNOWN_SIZE } from '../geometry.ts';
import { inOwnThread } from '../own-thread.ts';
import { fromPixels, resized } from '../pixels.ts';
import type { Developed, Order } from './libraw-worker.ts';

/** Makes a picture from the sensor's readings, with the camera's white balance. */
export async function developRaw(file: Buffer, demand: Demand): Promise<Opened> {
  const order: Order = { file, longSide: longSide(demand.shrink(UNKNOWN_SIZE)) * demand.least };
  const { size, picture } = await inOwnThread<Developed>('libraw-worker', import.meta.url, order).catch((cause: unknown) => {
    throw new UserError('It is a RAW file that is damaged, or of a kind that Hashlight cannot develop.', { cause });
  });
  const image = fromPixels({ ...picture, channels: picture.colors });
  return { size, decoded: picture, image: resized(image, demand.shrink(picture)) };
}
