import sharp from 'sharp';
import { box, byteValues, fractions, fullBox, joined, longs, pointerTo, tiffFile, words } from './containers.ts';

// Each maker's container, with the tags that its cameras write. Only the DNG's sensor data is real.
const sized = ({ width, height }, tag = 0x100) => ({ [tag]: longs(width), [tag + 1]: longs(height) });
const strip = (content) => ({ 0x111: pointerTo(content), 0x117: longs(content.length) });
const jpegAt = (jpeg) => ({ 0x201: pointerTo(jpeg), 0x202: longs(jpeg.length) });
const readings = ({ width, height }) => Buffer.alloc(width * height, 0x55);
const sensor = (size, compression) => ({
  0xfe: longs(0),
  ...sized(size),
  0x103: compression,
  0x106: 32803,
  ...strip(readings(size)),
});
const withMargins = ({ width, height }) => ({ width: width + 32, height: height + 16 });
const BIG_ENDIAN = 'MM\0*\0\0\0\x08';

const olympus = (noteHeader) => (preview, size, orientation) => {
  const note = tiffFile(
    [{ 0x2020: { 0x101: pointerTo(preview), 0x102: longs(preview.length) }, 0x2040: sized(size, 0x614) }],
    noteHeader,
  );
  const first = {
    ...sized(withMargins(size)),
    0x10f: 'OLYMPUS',
    ...strip(readings(size)),
    0x112: orientation,
    0x8769: { 0x927c: note },
  };
  return tiffFile([first], 'IIRO\x08\0\0\0');
};

/** By format, and then by variant: a file from a JPEG preview, the full picture's size, and an orientation. */
export const RAW_FILES = {
  dng: (preview, size, orientation) => {
    const children = [
      { ...sensor(withMargins(size), 7), 0xc620: [size.width, size.height] },
      { 0xfe: longs(1), 0x103: 7, 0x106: 6, ...strip(preview) },
    ];
    return tiffFile([{ 0xfe: longs(1), 0x112: orientation, 0x14a: children, 0xc612: byteValues(1, 4, 0, 0) }]);
  },
  cr2: (preview, size, orientation) => {
    const lossless = joined('\xff\xd8\xff\xc3\0\x0e\x0e', words(2, size.height, size.width), readings(size));
    const first = { 0x103: 6, 0x10f: 'Canon', ...strip(preview), 0x112: orientation, 0x8769: sized(size, 0xa002) };
    return tiffFile([first, { 0x103: 6, ...strip(lossless) }], 'II*\0\x10\0\0\0CR\x02\0\0\0\0\0');
  },
  cr3: (preview, size, orientation) => cr3File({ preview, size, orientation }),
  'cr3 with a full-size preview': (track, size, orientation) => cr3File({ track, size, orientation }),
  nef: (preview, size, orientation) => {
    const children = [{ 0xfe: longs(1), 0x103: 6, ...jpegAt(preview) }, sensor(size, 34713)];
    return tiffFile([{ 0xfe: longs(1), 0x10f: 'NIKON CORPORATION', 0x112: orientation, 0x14a: children }], BIG_ENDIAN);
  },
  arw: (preview, size, orientation) =>
    tiffFile([
      {
        0xfe: longs(1),
        0x103: 6,
        0x10f: 'SONY',
        0x112: orientation,
        0x14a: sensor(withMargins(size), 32767),
        ...jpegAt(preview),
        0x8769: sized(size, 0xa002),
      },
    ]),
  pef: (preview, size, orientation) =>
    tiffFile(
      [{ ...sensor(size, 65535), 0x10f: 'PENTAX', 0x112: orientation }, { 0x103: 6 }, { 0x103: 6, ...jpegAt(preview) }],
      BIG_ENDIAN,
    ),
  orf: olympus('OLYMPUS\0II\x03\0'),
  'orf from OM System': olympus('OM SYSTEM\0\0\0II\x04\0'),
  rw2: (preview, size, orientation) =>
    tiffFile(
      [
        {
          4: 6,
          5: 8,
          6: size.height + 6,
          7: size.width + 8,
          0x2e: preview,
          0x10f: 'Panasonic',
          0x112: orientation,
          0x118: pointerTo(readings(size)),
        },
      ],
      'IIU\0\x08\0\0\0',
    ),
  raf: (preview, size, orientation) => {
    const jpeg = withOrientation(preview, orientation);
    const records = joined(
      words(4, 2),
      words(2, 0x100, 4, size.height + 16, size.width + 32, 0x111, 4, size.height, size.width),
    );
    const pointers = words(4, 100, jpeg.length, 100 + jpeg.length, records.length);
    return joined('FUJIFILMCCD-RAW 0201'.padEnd(84, '\0'), pointers, jpeg, records, readings(size));
  },
};

function cr3File({ preview = Buffer.alloc(0), track = Buffer.alloc(0), size, orientation }) {
  const tags = box(
    '85c0b687820f11e08111f4ce462b6a48',
    box('CMT1', tiffFile([{ ...sized(size), 0x10f: 'Canon', 0x112: orientation }])),
  );
  const table = (start) =>
    box('stbl', fullBox('stsz', words(4, track.length, 1)), fullBox('co64', words(4, 1, 0, start)));
  const head = (start) =>
    joined(
      box('ftyp', 'crx \0\0\0\x01crx isom'),
      box('moov', tags, box('trak', box('mdia', box('minf', table(start))))),
      box(
        'eaf42b5e1c984b88b9fbb7dc406e4d16',
        words(4, 0, 1),
        box('PRVW', Buffer.alloc(12), words(4, preview.length), preview),
      ),
    );
  return joined(head(head(0).length + 8), box('mdat', track, readings(size)));
}

/** The same JPEG with an EXIF block put in. */
export function withOrientation(jpeg, orientation = 1) {
  const exif = joined('Exif\0\0', tiffFile([{ 0x112: orientation }]));
  return joined('\xff\xd8\xff\xe1', words(2, exif.length + 2), exif, jpeg.subarray(2));
}

const XYZ_TO_SRGB = [3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.204, 1.057];

/** A DNG that LibRaw can develop: a picture as a Bayer sensor with sRGB's primaries would read it. */
export async function sensorDng(picture, { orientation, previews = [] } = {}) {
  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const mosaic = new Uint16Array(info.width * info.height).map((_, at) => {
    const channel = (at % 2) + (Math.floor(at / info.width) % 2);
    return 65535 * (data[3 * at + channel] / 255) ** 2.2;
  });
  const bayer = {
    0xfe: longs(0),
    ...sized(info),
    0x102: 16,
    0x103: 1,
    0x106: 32803,
    ...strip(Buffer.from(mosaic.buffer)),
    0x115: 1,
    0x116: longs(info.height),
    0x828d: [2, 2],
    0x828e: byteValues(0, 1, 1, 2),
  };
  const children = [bayer, ...previews.map((jpeg) => ({ 0xfe: longs(1), 0x103: 7, 0x106: 6, ...strip(jpeg) }))];
  const colour = { 0xc621: fractions(...XYZ_TO_SRGB), 0xc628: fractions(1, 1, 1), 0xc65a: 21 };
  return tiffFile([
    {
      0xfe: longs(1),
      0x10f: 'Test',
      0x110: 'Sensor',
      0x112: orientation,
      0x14a: children,
      0xc612: byteValues(1, 4, 0, 0),
      ...colour,
    },
  ]);
}
