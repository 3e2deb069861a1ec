import { type Size, turnUpright, uprightSize } from '../geometry.ts';
import { fromPixels, type Pixels, resized, toPixels } from '../pixels.ts';
import type { HeicImage } from './libheif.ts';

/**
 * Decodes one row of tiles at a time and narrows it at once, so that the picture is never whole in memory.
 * The height is shrunk last, across all rows, which leaves no seams. `orientation` is the container's.
 */
export async function shrinkTiles(image: HeicImage, size: Size, orientation: number): Promise<Pixels> {
  const { width, height, tile } = image.grid ?? { ...image, tile: image };
  const turn = image.grid ? orientation : 1;
  const small = uprightSize(size, turn);
  const narrow = blank(small.width, height, image);
  const band = blank(width, Math.min(height, tile.height), image);
  for (let row = 0; row * tile.height < height; row++) {
    band.height = Math.min(tile.height, height - row * tile.height);
    for (let column = 0; column * tile.width < width; column++) {
      image.withTile(column, row, (pixels, stride) => paste(band, pixels, stride, column * tile.width));
    }
    const { data } = await toPixels(resized(fromPixels(band), { width: small.width, height: band.height }));
    narrow.data.set(data, row * tile.height * small.width * image.channels);
  }
  return toPixels(turnUpright(resized(fromPixels(narrow), small), turn));
}

const blank = (width: number, height: number, { channels }: HeicImage): Pixels => ({
  data: new Uint8Array(width * height * channels),
  width,
  height,
  channels,
});

/** Copies the part of a tile that falls inside the band. */
function paste(band: Pixels, tile: Pixels, stride: number, left: number): void {
  const rowBytes = Math.min(tile.width, band.width - left) * band.channels;
  for (let y = 0; y < Math.min(band.height, tile.height); y++) {
    band.data.set(tile.data.subarray(y * stride, y * stride + rowBytes), (y * band.width + left) * band.channels);
  }
}
