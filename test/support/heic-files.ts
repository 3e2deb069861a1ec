import sharp from 'sharp';
import { box, fullBox, joined, tiffFile, words } from './containers.ts';

// No package here can write HEVC, so this does, in the format's plainest form: blocks of samples as they are (PCM).
const BLOCK = 32;

const bits = (count, value) => value.toString(2).padStart(count, '0');
const golomb = (...values) => values.map((value) => bits(2 * Math.floor(Math.log2(value + 1)) + 1, value + 1)).join('');
const closed = (text) => Buffer.from(`${text}1`.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2)));
// eslint-disable-next-line no-control-regex -- HEVC escapes whatever looks like a start code.
const LIKE_A_START_CODE = /\0\0(?=[\0-\x03])/g;
const unit = (type, ...parts) =>
  joined(
    words(1, type << 1, 1),
    joined(...parts)
      .toString('latin1')
      .replace(LIKE_A_START_CODE, '\0\0\x03'),
  );

const PROFILE = `${bits(8, 1)}${bits(32, 0x60000000)}1001${bits(44, 0)}${bits(8, 186)}`;
const FULL_RANGE = '001101100000000';

function decoderSettings(width, height) {
  const video = `000011${bits(9, 0)}1${bits(16, 0xffff)}${PROFILE}1${golomb(0, 0, 0)}000000${golomb(0)}00`;
  const blocks = `${golomb(2, 0, 0, 3, 0, 0)}000101110111${golomb(2, 0)}1`;
  const sequence = `00000001${PROFILE}${golomb(0, 1, width, height)}0${golomb(0, 0, 0)}1${golomb(0, 0, 0)}${blocks}${golomb(0)}0001${FULL_RANGE}0`;
  const picture = `${golomb(0, 0)}0000000${golomb(0, 0, 0)}000${golomb(0, 0)}000000010100${golomb(0)}00`;
  const sets = [video, sequence, picture].map((text, index) => {
    const bytes = unit(32 + index, closed(text));
    return joined(words(1, 0xa0 + index), words(2, 1, bytes.length), bytes);
  });
  return box('hvcC', '\x01', closed(PROFILE).subarray(0, 12), '\xf0\0\xfc\xfd\xf8\xf8\0\0\x0f\x03', sets);
}

/** The last column of H.265's rangeTabLps, by the state of the one context that is used. */
// prettier-ignore
const UNLIKELY_RANGE = [
  240, 227, 216, 205, 195, 185, 175, 166, 158, 150, 142, 135, 128, 122, 116, 110, 104, 99, 94, 89, 85, 80, 76, 72, 69, 65, 62, 59,
  56, 53, 50, 48, 45, 43, 41, 39, 37, 35, 33, 31, 30, 28, 27, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 14, 13, 12, 12, 11, 11, 10, 9,
];

/** One tile of RGB pixels, as full-range BT.601. Beyond the picture's edge it is black. */
function encodeTile({ data, info }, left, top, width, height) {
  const samples = (x0, y0, step, [red, green, blue], middle) =>
    Buffer.from(
      Uint8ClampedArray.from({ length: (BLOCK / step) ** 2 }, (_, index) => {
        const [x, y] = [x0 + ((index * step) % BLOCK), y0 + step * Math.floor((index * step) / BLOCK)];
        const at = 3 * (y * info.width + x);
        return (
          middle + (x < info.width && y < info.height ? red * data[at] + green * data[at + 1] + blue * data[at + 2] : 0)
        );
      }),
    );
  const blocks = Array.from({ length: (width * height) / BLOCK ** 2 }, (_, index) => {
    const [x, y] = [left + ((index * BLOCK) % width), top + BLOCK * Math.floor((index * BLOCK) / width)];
    // The nine bits that the arithmetic decoder reads as "not the end, not split, PCM".
    const range = (index ? 508 : 510) - UNLIKELY_RANGE[Math.min(index, 62)];
    return joined(
      words(2, ((range - 2) | 1) << 7),
      samples(x, y, 1, [0.299, 0.587, 0.114], 0),
      samples(x, y, 2, [-0.1687, -0.3313, 0.5], 128),
      samples(x, y, 2, [0.5, -0.4187, -0.0813], 128),
    );
  });
  const slice = unit(19, closed(`10${golomb(0, 2, 0)}`), blocks, '\xfe\x80');
  return joined(words(4, slice.length), slice);
}

export const irot = (quarters) => box('irot', words(1, quarters));
export const imir = (axis) => box('imir', words(1, axis));
export const clap = (width, height) => box('clap', words(4, width, 1, height, 1, 0, 1, 0, 1));
export const nclx = (primaries, transfer) => box('colr', 'nclx', words(2, primaries, transfer, 6), '\x80');
export const iccBox = (profile) => box('colr', 'prof', profile);
const ispe = (width, height) => fullBox('ispe', words(4, width, height));
const rgbOf = (picture) =>
  sharp(picture, { ignoreIcc: true }).removeAlpha().raw().toBuffer({ resolveWithObject: true });

async function plainItem(picture, properties) {
  const pixels = await rgbOf(picture);
  const { width, height } = pixels.info;
  const data = encodeTile(pixels, 0, 0, width, height);
  return { type: 'hvc1', data, properties: [decoderSettings(width, height), ispe(width, height), ...properties] };
}

/** A grid and its tiles. With `size`, the first tile is repeated to fill it. */
async function gridItems(picture, properties, [tileWidth, tileHeight], size) {
  const pixels = await rgbOf(picture);
  const { width, height } = size ?? pixels.info;
  const [columns, rows] = [Math.ceil(width / tileWidth), Math.ceil(height / tileHeight)];
  const tileProperties = [decoderSettings(tileWidth, tileHeight), ispe(tileWidth, tileHeight)];
  const tileAt = (index) =>
    encodeTile(pixels, (index % columns) * tileWidth, Math.floor(index / columns) * tileHeight, tileWidth, tileHeight);
  const repeated = size && tileAt(0);
  const tiles = Array.from({ length: columns * rows }, (_, index) => ({
    type: 'hvc1',
    hidden: true,
    data: repeated ?? tileAt(index),
    properties: tileProperties,
  }));
  const data = joined(words(1, 0, 0, rows - 1, columns - 1), words(2, width, height));
  const refers = ['dimg', ...tiles.map((_, index) => index + 2)];
  return [{ type: 'grid', data, properties: [ispe(width, height), ...properties], refers }, ...tiles];
}

/** A HEIC of a picture as it is stored. The sides of a tile, a thumbnail or an untiled picture are multiples of 32. */
export async function heicFile(
  picture,
  { tile, size, properties = [], thumbnail, thumbnailProperties = properties, exif } = {},
) {
  const items = tile ? await gridItems(picture, properties, tile, size) : [await plainItem(picture, properties)];
  if (thumbnail) items.push({ ...(await plainItem(thumbnail, thumbnailProperties)), refers: ['thmb', 1] });
  if (exif)
    items.push({
      type: 'Exif',
      data: joined(words(4, 6), 'Exif\0\0', tiffFile([exif])),
      properties: [],
      refers: ['cdsc', 1],
    });

  const each = (write) => items.map((item, index) => write(item, index + 1));
  const distinct = (part) => [...new Set(items.flatMap((item) => item[part]))];
  const [stored, contents] = [distinct('properties'), distinct('data')];
  const offsetOf = (data) => contents.slice(0, contents.indexOf(data)).reduce((sum, { length }) => sum + length, 0);
  const link = (property) =>
    (stored.indexOf(property) + 1) | (/^....(ispe|colr)/s.test(property.toString('latin1')) ? 0 : 0x80);
  const head = (start) =>
    joined(
      box('ftyp', 'heic\0\0\0\0mif1heic'),
      fullBox(
        'meta',
        fullBox('hdlr', '\0\0\0\0pict', Buffer.alloc(13)),
        fullBox('pitm', words(2, 1)),
        fullBox(
          'iinf',
          words(2, items.length),
          each(({ type, hidden }, id) => box('infe', words(1, 2, 0, 0, hidden ? 1 : 0), words(2, id, 0), type, '\0')),
        ),
        fullBox(
          'iref',
          each(({ refers: [type, ...to] = [] }, id) => (type ? box(type, words(2, id, to.length, ...to)) : '')),
        ),
        box(
          'iprp',
          box('ipco', stored),
          fullBox(
            'ipma',
            words(4, items.length),
            each(({ properties }, id) => joined(words(2, id), words(1, properties.length, ...properties.map(link)))),
          ),
        ),
        fullBox(
          'iloc',
          '\x44\0',
          words(2, items.length),
          each(({ data }, id) => joined(words(2, id, 0, 1), words(4, start + offsetOf(data), data.length))),
        ),
      ),
    );
  return joined(head(head(0).length + 8), box('mdat', contents));
}
