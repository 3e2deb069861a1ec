import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { isPictureName } from '../../../src-main/media/file-kinds.ts';
import { keywordList, mergeMetadata } from '../../../src-main/media/metadata/merge-metadata.ts';
import { readMetadata } from '../../../src-main/media/metadata/read-metadata.ts';
import { readSidecar } from '../../../src-main/media/metadata/read-sidecar.ts';
import { shared } from '../../support/files.ts';
import { hasExifTool, listOf, tagsOf } from '../../support/xmp.ts';

const samples = shared('data', 'camera-samples');
const BOILERPLATE = [
  'OLYMPUS DIGITAL CAMERA',
  'KONICA MINOLTA DIGITAL CAMERA',
  'SAMSUNG',
  'WWL',
  '<Digimax i50 MP3, Samsung #1 MP3>',
];

/** What ExifTool's tags come to. */
function expected(tags) {
  const first = (...names) => names.map((name) => tags[name]).find((value) => String(value ?? '').trim());
  const caption = (...names) => listOf(first(...names)).find((text) => !BOILERPLATE.includes(text.trim()));
  const date = first(
    ...['EXIF', 'MakerNotes', 'XMP'].map((group) => `${group}:DateTimeOriginal`),
    'XMP:DateCreated',
    'EXIF:CreateDate',
    'XMP:CreateDate',
  );
  const [lat, lon] = ['Latitude', 'Longitude'].map((name) => first(`Composite:GPS${name}`, `XMP:GPS${name}`));
  // Apple's sidecars keep the hemisphere in a tag that ExifTool does not apply.
  const sign = tags['XMP:GPSLongitudeRef'] === 'W' ? -1 : 1;
  const keywords = [...listOf(tags['XMP:Subject']), ...listOf(tags['IPTC:Keywords'])];
  const rating = first('XMP:Rating', 'EXIF:Rating');
  return {
    clock: date && `${date} 00:00:00`.slice(0, 19).replace(/:(..):(..) /, '-$1-$2T'),
    gps: lat && { lat: expect.closeTo(lat, 6), lon: expect.closeTo(sign * lon, 6) },
    rating: rating === undefined ? undefined : Number(rating),
    // ExifTool reads IPTC that names no character set as Latin-1, though it be UTF-8.
    keywords: [...new Set(keywords.map((keyword) => keyword.replace('Ã½', 'ý')))].sort(),
    title: caption('XMP:Title', 'IPTC:ObjectName', 'XMP:Headline', 'IPTC:Headline')?.trim(),
    description: caption('XMP:Description', 'IPTC:Caption-Abstract', 'EXIF:ImageDescription')?.trim(),
  };
}

describe.skipIf(!existsSync(samples))('real files', () => {
  afterEach(() => vi.unstubAllEnvs());

  describe.skipIf(!hasExifTool)('agree with ExifTool', () => {
    let everyFile;
    beforeAll(() => {
      const names = globSync('**/*', { cwd: samples }).filter((name) => isPictureName(name) || name.endsWith('.xmp'));
      everyFile = tagsOf('-G', ...names.map((name) => join(samples, name)));
    }, 120_000);

    test.each(['UTC', 'Pacific/Kiritimati', 'America/Los_Angeles'])('in the time zone %s', async (zone) => {
      vi.stubEnv('TZ', zone);
      expect(everyFile.length).toBeGreaterThan(150);
      for (const tags of everyFile) {
        const path = tags.SourceFile;
        const read = path.endsWith('.xmp') ? mergeMetadata({}, [await readSidecar(path)]) : await readMetadata(path);
        const { takenAt, gps, rating, title, description } = read;
        const found = { clock: takenAt?.slice(0, 19), gps, rating, title, description };
        expect.soft({ ...found, keywords: keywordList(read).sort() }, path).toEqual(expected(tags));
        const offset = tags['EXIF:OffsetTimeOriginal'];
        if (offset) expect.soft(takenAt.slice(19), path).toBe(offset);
      }
    });
  });

  test.each([
    ['photoprism/examples/canon_eos_6d.dng', '2019-06-06T07:29:51'],
    ['photoprism/examples/IMG_4120.JPG', '2019-06-09T12:57:32'],
    ['pigallery2/title_caption/digikam.jpg', '2005-09-11T16:23:02'],
    ['pigallery2/timestamps/big_ben_no_tsoffset_but_gps_utc_off_by_1min.jpg', '2023-06-07T13:45:55+01:00'],
    ['exif-samples/jpg/Canon_40D_photoshop_import.jpg', undefined],
  ])("an editor's offset counts only if GPS bears it out, and its date never: %s", async (name, takenAt) => {
    expect((await readMetadata(join(samples, name))).takenAt).toBe(takenAt);
  });

  test.each([
    ['Nikon.nef', { camera: 'NIKON D70', lens: '18-70mm f/3.5-4.5', iso: 200, place: 'Kingston, Ontario, Canada' }],
    ['CanonRaw.cr3', { camera: 'Canon EOS M50', lens: 'EF-M15-45mm f/3.5-6.3 IS STM', iso: 12800 }],
    ['FujiFilm.raf', { camera: 'FUJIFILM FinePix S5Pro', iso: 100 }],
    ['Panasonic.rw2', { camera: 'Panasonic DMC-LX3', iso: 80 }],
  ])('%s gives its camera', async (name, fields) => {
    expect(await readMetadata(join(samples, 'exiftool-raw-stubs', name))).toMatchObject(fields);
  });

  test.each([
    'exiftool-raw-stubs/Nikon.nef',
    'exiftool-raw-stubs/CanonRaw.cr3',
    'pigallery2/live_photo/IMG_7943.HEIC',
    'pigallery2/png_with_faces_and_dates.png',
    'pigallery2/title_caption/digikam.jpg',
  ])('damage to %s gives plain values and no error', async (name) => {
    const whole = readFileSync(join(samples, name));
    const changes = fc.array(fc.tuple(fc.nat(Math.min(6000, whole.length - 1)), fc.nat(255)), { size: 'large' });
    const property = fc.asyncProperty(changes, fc.nat(2 * whole.length), async (bytes, length) => {
      const damaged = Buffer.from(whole.subarray(0, length));
      for (const [at, byte] of bytes) damaged[at] = byte;
      const metadata = await readMetadata(damaged);
      expect(JSON.parse(JSON.stringify(metadata))).toEqual(metadata);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
