import { createRequire } from 'node:module';
import type { MainModule } from 'libheif-js/libheif-wasm/libheif.js';
import { area, type Size } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { wasmOptions } from '../wasm-module.ts';

type Libheif = Omit<MainModule, 'HEAPU8' | 'HEAP32'> & { HEAPU8: Uint8Array; HEAP32: Int32Array };

// From libheif's headers.
const RGB = 1;
const INTERLEAVED = { 3: 10, 4: 11 };
const INTERLEAVED_CHANNEL = 10;
/** The place of this flag in `heif_decoding_options`. */
const IGNORE_TRANSFORMATIONS = 1;
const ERROR_BYTES = 12;
const MOST_THUMBNAILS = 16;

/** An image in a HEIC file. Its size is what its container's crop and turns leave. */
export interface HeicImage extends Size {
  id: number;
  channels: 3 | 4;
  /** Given where it can be decoded tile by tile. Tiles are not turned, and the last ones may stick out. */
  grid?: Size & { tile: Size };
  /** The item that holds a tile or, with no grid, the whole. */
  tileId: (column: number, row: number) => number;
  /** Lends the rows of a tile or, with no grid, of the whole. They are `stride` bytes apart, and gone when `use` returns. */
  withTile: (column: number, row: number, use: (tile: Pixels, stride: number) => void) => void;
}

/** A HEIC file, through libheif's C interface: its JavaScript one decodes only whole images, and prints its errors. */
export class HeicFile {
  readonly #lib: Libheif;
  /** Where a call leaves its `heif_error`, and after that its results. */
  readonly #error: number;
  readonly #out: number;
  readonly #primary: number;

  constructor(file: Uint8Array) {
    const start = createRequire(import.meta.url)('libheif-js/libheif-wasm/libheif.js') as (options: object) => Libheif;
    const lib = (this.#lib = start(wasmOptions('libheif-js/libheif-wasm/libheif.wasm')));
    this.#error = lib._malloc(256);
    this.#out = this.#error + ERROR_BYTES;
    const [context, copy] = [lib._heif_context_alloc(), lib._malloc(file.length)];
    if (!copy) throw new Error('out of memory');
    lib.HEAPU8.set(file, copy);
    // Its own limits refuse the thousand tiles of a very large picture. Ours are checked before this.
    this.#call(lib._heif_context_set_security_limits, context, lib._heif_get_disabled_security_limits());
    this.#call(lib._heif_context_read_from_memory_without_copy, context, copy, file.length, 0);
    this.#primary = this.#call(lib._heif_context_get_primary_image_handle, context, this.#out);
  }

  primary(): HeicImage {
    return this.#image(this.#primary);
  }

  thumbnails(): HeicImage[] {
    const lib = this.#lib;
    const count = lib._heif_image_handle_get_list_of_thumbnail_IDs(this.#primary, this.#out, MOST_THUMBNAILS);
    return this.#results(count).map((id) =>
      this.#image(this.#call(lib._heif_image_handle_get_thumbnail, this.#primary, id, this.#out)),
    );
  }

  #image(handle: number): HeicImage {
    const lib = this.#lib;
    const size = { width: lib._heif_image_handle_get_width(handle), height: lib._heif_image_handle_get_height(handle) };
    const channels = lib._heif_image_handle_has_alpha_channel(handle) ? 4 : 3;
    this.#call(lib._heif_image_handle_get_image_tiling, handle, 0, this.#out);
    const [, columns = 1, rows = 1, tileWidth = 0, tileHeight = 0, width = 0, height = 0] = this.#results(7);
    // Transparency is an image of its own, whose tiles need not match. It and a crop are left to libheif.
    const tiled = columns * rows > 1 && channels === 3 && width * height === area(size);
    const decode = tiled ? lib._heif_image_handle_decode_image_tile : lib._heif_decode_image;
    // libheif can turn tiles too, but it then misreports where they go.
    const options = lib._heif_decoding_options_alloc();
    lib.HEAPU8[options + IGNORE_TRANSFORMATIONS] = Number(tiled);
    const id = lib._heif_image_handle_get_item_id(handle);
    return {
      ...size,
      id,
      channels,
      grid: tiled ? { width, height, tile: { width: tileWidth, height: tileHeight } } : undefined,
      tileId: (column, row) =>
        tiled ? this.#call(lib._heif_image_handle_get_grid_image_tile_id, handle, 0, column, row, this.#out) : id,
      withTile: (column, row, use) => {
        const image = this.#call(decode, handle, this.#out, RGB, INTERLEAVED[channels], options, column, row);
        const plane = lib._heif_image_get_plane_readonly(image, INTERLEAVED_CHANNEL, this.#out);
        const [width, height] = [lib._heif_image_get_primary_width(image), lib._heif_image_get_primary_height(image)];
        use({ data: lib.HEAPU8.subarray(plane), width, height, channels }, this.#results(1)[0]!);
        lib._heif_image_release(image);
      },
    };
  }

  #results(count: number, at = this.#out): number[] {
    return [...this.#lib.HEAP32.subarray(at / 4, at / 4 + count)];
  }

  /** Calls a function that returns a `heif_error`, and gives its first result. */
  #call(run: (...words: number[]) => void, ...words: number[]): number {
    run(this.#error, ...words);
    const [code, , message = 0, result = 0] = this.#results(4, this.#error);
    const heap = this.#lib.HEAPU8;
    if (code) throw new Error(new TextDecoder().decode(heap.subarray(message, heap.indexOf(0, message))));
    return result;
  }
}
