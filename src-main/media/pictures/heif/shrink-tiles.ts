import type { Size } from '../geometry.ts';
import { fromPixels, type Pixels, resized, toPixels } from '../pixels.ts';
import type { HeicImage } from './libheif.ts';

/**
 * Decodes one row of tiles at a time and narrows it at once, so that the picture is never whole in memory.
 * The height is shrunk last, across all rows, which leaves no seams.
 */
export async function shrinkTiles(image: HeicImage, size: Size): Promise<Pixels> {
  const { width, height, channels, tiling } = image;
  const narrow = { data: new Uint8Array(size.width * height * channels), width: size.width, height, channels };
  const data = new Uint8Array(width * Math.min(height, tiling.tile.height) * channels);
  for (let row = 0; row < tiling.rows; row++) {
    const tileTop = row * tiling.tile.height - tiling.top;
    const [top, bottom] = [Math.max(0, tileTop), Math.min(height, tileTop + tiling.tile.height)];
    if (bottom <= top) continue;
    const band = { data, width, height: bottom - top, channels };
    for (let column = 0; column < tiling.columns; column++) {
      const left = column * tiling.tile.width - tiling.left;
      image.withTile(column, row, (tile, stride) => paste(band, tile, stride, left, tileTop - top));
    }
    const narrowed = await toPixels(resized(fromPixels(band), { width: size.width, height: band.height }));
    narrow.data.set(narrowed.data, top * size.width * channels);
  }
  return toPixels(resized(fromPixels(narrow), size));
}

/** Copies the part of a tile that falls inside the band. */
function paste(band: Pixels, tile: Pixels, stride: number, left: number, top: number): void {
  const [from, to] = [Math.max(0, left), Math.min(band.width, left + tile.width)];
  for (let y = Math.max(0, top); from < to && y < Math.min(band.height, top + tile.height); y++) {
    const start = (y - top) * stride + (from - left) * band.channels;
    band.data.set(
      tile.data.subarray(start, start + (to - from) * band.channels),
      (y * band.width + from) * band.channels,
    );
  }
}
