import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { keywordList } from '../../../src-main/media/metadata/merge-metadata.ts';
import { readMetadata } from '../../../src-main/media/metadata/read-metadata.ts';
import { LIMITS } from '../../../src-main/system/limits.ts';
import { temporaryFolder, write } from '../../support/files.ts';
import { bag, exiftool, hasExifTool, languages, xmpWith } from '../../support/xmp.ts';

const blank = () => sharp({ create: { width: 16, height: 16, channels: 3, background: '#888' } });
const withExif = (IFD0, IFD2 = {}) => blank().withExif({ IFD0, IFD2 }).jpeg().toBuffer();
const withXmp = (xmp) => blank().withXmp(xmp).png().toBuffer();
const EXIF = { IFD0: { Make: 'Apple', Model: 'iPhone 7' }, IFD2: { DateTimeOriginal: '2019:07:04 23:30:05' } };

async function tagged(format, ...tags) {
  const path = write(join(temporaryFolder(), `a.${format}`), await blank().toFormat(format).toBuffer());
  exiftool('-overwrite_original', ...tags, path);
  return path;
}

describe.skipIf(!hasExifTool)('what ExifTool writes', () => {
  test.each(['jpeg', 'png', 'webp', 'avif', 'tiff', 'gif'])('is read from %s', async (format) => {
    const path = await tagged(
      format,
      '-DateTimeOriginal=2019:07:04 23:30:05',
      '-GPSLatitude*=-33.5',
      '-GPSLongitude*=-70.25',
      '-FNumber=2.8',
      '-ExposureTime=1/250',
      '-FocalLength=35',
      '-XMP:Description=Café <b> & 東京',
      '-XMP:HierarchicalSubject=Animals|Dog',
      '-XMP:Rating=4',
    );
    expect(await readMetadata(path)).toEqual({
      takenAt: '2019-07-04T23:30:05',
      gps: { lat: -33.5, lon: -70.25 },
      aperture: expect.closeTo(2.8),
      exposureSeconds: 1 / 250,
      focalLength: 35,
      description: 'Café <b> & 東京',
      keywords: [['Animals', 'Dog']],
      rating: 4,
    });
  });

  test.each([
    ['jpeg', []],
    ['jpeg', ['-IPTC:CodedCharacterSet=UTF8']],
    ['png', []],
    ['tiff', []],
  ])('as IPTC is read from %s %j', async (format, options) => {
    const path = await tagged(format, ...options, '-IPTC:Caption-Abstract=Zoë’s café, 5 €', '-IPTC:Keywords=été');
    expect(await readMetadata(path)).toEqual({ description: 'Zoë’s café, 5 €', keywords: [['été']] });
  });

  test("as IPTC's cut or spoilt copy of a keyword is not a second keyword", async () => {
    const words = ['a very long keyword '.repeat(4).trim(), 'Łódź'];
    const tags = words.flatMap((word) => [`-XMP:Subject=${word}`, `-IPTC:Keywords=${word}`]);
    const path = await tagged('jpeg', ...tags, '-IPTC:Keywords=other');
    expect(keywordList(await readMetadata(path))).toEqual([...words, 'other']);
  });

  test('as extended XMP is read, and cut at the limit of a caption', async () => {
    const text = write(join(temporaryFolder(), 'text'), 'é'.repeat(100_000));
    const path = await tagged('jpeg', `-XMP:Description<=${text}`);
    expect(readFileSync(path).includes('xmp/extension')).toBe(true);
    expect((await readMetadata(path)).description).toBe('é'.repeat(LIMITS.captionBytes / 2));
  });

  test.each(['II', 'MM'])('as a Unicode comment is read in the byte order %s', async (order) => {
    const path = await tagged('jpeg', `-ExifByteOrder=${order}`, '-EXIF:UserComment=東京の夜');
    expect((await readMetadata(path)).description).toBe('東京の夜');
  });
});

/** A little-endian TIFF directory of one field, whose value lies at `at`. */
function directory(tag, type, count, at) {
  const bytes = Buffer.alloc(18);
  [1, tag, type, count, 0, at].forEach((word, index) => bytes.writeUInt16LE(word, 2 * index));
  return bytes;
}

const LENS = Buffer.from('Zoom 12-40mm\0');
test.skipIf(!hasExifTool).each([
  ['Olympus', [Buffer.from('OLYMPUS\0II\x03\0'), directory(0x2010, 13, 1, 30), directory(0x203, 2, 13, 48), LENS]],
  ['Panasonic', [Buffer.from('Panasonic\0\0\0'), directory(0x51, 2, 13, 74), LENS]],
])("the lens in %s's maker note is the one that ExifTool finds", async (_, parts) => {
  const note = Buffer.concat(parts);
  const start = [Buffer.from('II*\0\x08\0\0\0'), directory(0x8769, 4, 1, 26), directory(0x927c, 7, note.length, 44)];
  const path = write(join(temporaryFolder(), 'a.tif'), Buffer.concat([...start, note]));
  expect(exiftool('-s3', '-LensModel', '-LensType', path).trim()).toBe('Zoom 12-40mm');
  expect(await readMetadata(path)).toEqual({ lens: 'Zoom 12-40mm' });
});

test.each([false, true])("JPEG XL's boxes are read (compressed: %s)", async (compressed) => {
  const box = (type, ...parts) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), ...parts]);
    bytes.writeUInt32BE(bytes.length);
    return bytes;
  };
  const stored = (type, bytes) =>
    compressed ? box('brob', Buffer.from(type), brotliCompressSync(bytes)) : box(type, bytes);
  const { exif } = await sharp(await withExif(EXIF.IFD0, EXIF.IFD2)).metadata();
  const file = Buffer.concat([
    box('JXL ', Buffer.from('0d0a870a', 'hex')),
    stored('Exif', Buffer.concat([Buffer.of(0, 0, 0, 6), exif])),
    stored('xml ', Buffer.from(xmpWith(bag('dc:subject', 'dog')))),
  ]);
  expect(await readMetadata(file)).toEqual({
    camera: 'Apple iPhone 7',
    takenAt: '2019-07-04T23:30:05',
    keywords: [['dog']],
  });
});

test("Olympus's own kind of TIFF is read", async () => {
  const { exif } = await sharp(await withExif(EXIF.IFD0, EXIF.IFD2)).metadata();
  const orf = exif.subarray(6);
  orf.write('IIRO');
  expect((await readMetadata(orf)).takenAt).toBe('2019-07-04T23:30:05');
});

test.each([
  [{ DateTimeOriginal: '2019:07:04 23:30:05', OffsetTimeOriginal: '-07:00' }, '2019-07-04T23:30:05-07:00'],
  [{ DateTimeOriginal: '2019:07:04 23:30:05', OffsetTime: '+02:00' }, '2019-07-04T23:30:05'],
  [{ DateTimeOriginal: '2019:07:04 23:30:05', OffsetTimeOriginal: '   :  ' }, '2019-07-04T23:30:05'],
  [{ DateTimeOriginal: '2019/07/04 23:30' }, '2019-07-04T23:30:00'],
  [{ DateTimeOriginal: '0000:00:00 00:00:00', DateTimeDigitized: '2018:01:02 03:04:05' }, '2018-01-02T03:04:05'],
  [{ DateTimeOriginal: '2019:02:30 10:00:00' }, undefined],
  [{}, undefined],
])('the date of %j is %s, whatever the date of the last edit', async (fields, takenAt) => {
  expect((await readMetadata(await withExif({ DateTime: '2024:01:01 00:00:00' }, fields))).takenAt).toBe(takenAt);
});

async function captionOf(text) {
  const picture = await withExif({ ImageDescription: text, Make: 'Acme', Model: 'Z9' });
  return (await readMetadata(write(join(temporaryFolder(), 'Ladybug at noon.jpg'), picture))).description;
}

test.each([
  'OLYMPUS DIGITAL CAMERA   ',
  'SONY DSC',
  '     ',
  'Exif_JPEG_PICTURE',
  'DCIM\\100GOPRO\\GOPR0042.JPG',
  'ACME Z9',
  'IMG_0042',
  'scan-12.tif',
  'ladybug at noon.JPG',
  'dav',
])('%j is no caption', async (text) => expect(await captionOf(text)).toBeUndefined());

test.each(['Ladybug at noon', 'My Olympus digital camera', 'Christmas 2019', '1984', 'Dave'])(
  '%j is a caption',
  async (text) => expect(await captionOf(text)).toBe(text),
);

test.each([
  ['filter: 0; fileterIntensity: 0.0; filterMask: 0;', undefined],
  ['{"source":"editor"}', undefined],
  ['Lunch at 12:30, Lisbon', 'Lunch at 12:30, Lisbon'],
])('the user comment %j gives %j', async (UserComment, description) => {
  expect((await readMetadata(await withExif({}, { UserComment }))).description).toBe(description);
});

test('an emoji alone is a caption', async () => {
  const picture = await withXmp(xmpWith(languages('dc:description', { 'x-default': '🎂' })));
  expect(await readMetadata(picture)).toEqual({ description: '🎂' });
});

test('XMP that is cut short gives what came before the cut', async () => {
  const xmp = xmpWith(languages('dc:title', { 'x-default': 'Kept' }) + bag('dc:subject', 'lost'));
  const jpeg = await blank().withXmp(xmp).jpeg().toBuffer();
  jpeg.fill(0, jpeg.indexOf('<rdf:Bag>') + 4, jpeg.indexOf('end="w"?>') + 9);
  expect(await readMetadata(jpeg)).toEqual({ title: 'Kept' });
});

test("the fields of a placed picture are not the photo's own", async () => {
  const placed = `<xmp:Pantry><rdf:Description xmp:Rating="5">${bag('dc:subject', 'logo')}</rdf:Description></xmp:Pantry>`;
  expect(await readMetadata(await withXmp(xmpWith(placed)))).toEqual({});
});

test("a file that is no picture says nothing, and the system's errors pass", async () => {
  expect(await readMetadata(Buffer.from('text'))).toEqual({});
  await expect(readMetadata(join(temporaryFolder(), 'gone.jpg'))).rejects.toMatchObject({ syscall: 'open' });
  await expect(readMetadata(temporaryFolder())).rejects.toHaveProperty('syscall');
});
