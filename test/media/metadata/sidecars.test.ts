import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { keywordList, mergeMetadata } from '../../../src-main/media/metadata/merge-metadata.ts';
import { readSidecar } from '../../../src-main/media/metadata/read-sidecar.ts';
import { sidecarFinder } from '../../../src-main/media/metadata/sidecar-names.ts';
import { UserError } from '../../../src-main/system/user-error.ts';
import { temporaryFolder, write } from '../../support/files.ts';
import { bag, languages, xmpWith } from '../../support/xmp.ts';

const read = (name, content) => readSidecar(write(join(temporaryFolder(), name), content));
const takeout = (fields) =>
  read('a.jpg.json', JSON.stringify({ title: 'a.jpg', photoTakenTime: { timestamp: '1562308205' }, ...fields }));

describe('names', () => {
  const LONG = 'Screenshot_20190704-233005_Some Long Application Name';

  test.each([
    ['a.jpg', 'A.JPG.XMP'],
    ['Café.CR2', 'cafe\u0301.xmp'],
    ['a.jpg', 'a.jpg.json'],
    ['a.jpg', 'a.json'],
    ['a.jpg', 'a.jpg.supplemental-metadata.json'],
    ['PXL_20230101_123456789.PORTRAIT.jpg', 'PXL_20230101_123456789.PORTRAIT.jpg.supplement.json'],
    [`${LONG.slice(0, 41)}.jpg`, `${LONG.slice(0, 41)}.jpg..json`],
    [`${LONG.slice(0, 44)}.jpg`, `${LONG.slice(0, 44)}.j.json`],
    [`${LONG.slice(0, 45)}.jpg`, `${LONG.slice(0, 45)}..json`],
    [`${LONG}.jpg`, `${LONG.slice(0, 46)}.json`],
    [`${LONG.slice(0, 47)}(1).jpg`, `${LONG.slice(0, 46)}(1).json`],
    ['a(1).jpg', 'a.jpg(1).json'],
    ['a(12).jpg', 'a.jpg.supplemental-metadata(12).json'],
    ['a (1).jpg', 'a (1).jpg.json'],
    ['a-edited.jpg', 'a.jpg.json'],
    ['a-modifie\u0301.jpg', 'a.jpg.suppl.json'],
    ['a-bearbeitet(1).jpg', 'a.jpg(1).json'],
    ['a(1)-編集済み.jpg', 'a.jpg(1).json'],
    [`${LONG.slice(0, 43)}-edi.jpg`, `${LONG.slice(0, 43)}.jp.json`],
  ])('%s has %s', (photo, sidecar) => {
    expect(sidecarFinder([sidecar, 'b.xmp', 'b.jpg.json', 'metadata.json'], [photo])(photo)).toEqual([sidecar]);
  });

  test.each([
    ['a(1).jpg', 'a.jpg.json'],
    ['a.jpg', 'a.jpg(1).json'],
    ['a.jpg', 'a.png.json'],
    ['a.jpg', 'a.cr2.xmp'],
    ['ab.jpg', 'a.json'],
    ['a-e.jpg', 'a.jpg.json'],
    ['a.jpg.png', 'a.jpg.xmp'],
    ['a.jpg.png', 'a.jpg.json'],
  ])('%s does not have %s', (photo, sidecar) => {
    expect(sidecarFinder([sidecar], [photo, 'a.jpg'])(photo)).toEqual([]);
  });

  test('come weakest first', () => {
    const sidecars = ['a.jpg.json', 'a.xmp', 'a.jpg.xmp'];
    expect(sidecarFinder(sidecars.toReversed(), ['a.jpg'])('a.jpg')).toEqual(sidecars);
  });

  test('that differ only in case go each to its own photo', () => {
    expect(['a.jpg', 'A.jpg'].map(sidecarFinder(['A.xmp', 'a.xmp'], ['a.jpg', 'A.jpg']))).toEqual([
      ['a.xmp'],
      ['A.xmp'],
    ]);
  });

  test("lead from an edited JPEG to its HEIC's JSON", () => {
    expect(sidecarFinder(['a.HEIC.json'], ['a.HEIC', 'a-edited.jpg'])('a-edited.jpg')).toEqual(['a.HEIC.json']);
  });

  test('are not guessed where the cut has made them alike', () => {
    const photos = [`${LONG}1.jpg`, `${LONG}2.jpg`];
    const find = sidecarFinder([`${LONG.slice(0, 46)}.json`, `${LONG.slice(0, 46)}(1).json`], photos);
    expect(photos.flatMap(find)).toEqual([]);
  });
});

describe('XMP', () => {
  test('gives the default language, and keywords with their hierarchy', async () => {
    const xmp = xmpWith(
      languages('dc:description', { de: 'Ein Hund', 'x-default': 'A dog' }) +
        bag('dc:subject', 'Dog', 'AC/DC', 'darktable', 'exported') +
        bag('lr:hierarchicalSubject', 'Animals|Dog', 'darktable|exported') +
        bag('digiKam:TagsList', 'Animals/Dog', 'AC/DC'),
      'xmp:Rating="-1" exif:GPSLatitude="33,30.0S" exif:GPSLongitude="70,15,0W"',
    );
    expect(await read('a.xmp', `\ufeff\n${xmp}`)).toEqual({
      description: 'A dog',
      keywords: [['Animals', 'Dog'], ['AC/DC']],
      rating: -1,
      gps: { lat: -33.5, lon: -70.25 },
    });
  });

  test('expands no entities', async () => {
    const xmp = `<!DOCTYPE x [<!ENTITY word "expanded">]>${xmpWith(bag('dc:subject', '&word;'))}`;
    await expect(read('a.xmp', xmp)).rejects.toThrow(/damaged/);
  });
});

describe("Takeout's JSON", () => {
  test('gives the description, people, position and bin, but no title', async () => {
    const fields = { description: 'Lunch', people: [{ name: 'Anna' }], trashed: true };
    const geo = { geoData: { latitude: 0, longitude: 0 }, geoDataExif: { latitude: 0, longitude: 9 } };
    expect(mergeMetadata({}, [await takeout({ ...fields, ...geo })])).toEqual({
      description: 'Lunch',
      keywords: [['Anna']],
      gps: { lat: 0, lon: 9 },
      trashed: true,
      takenAt: '2019-07-05T06:30:05+00:00',
    });
  });

  test("leaves the camera's clock, and what it has blank, alone", async () => {
    const own = { takenAt: '2019-07-04T23:30:05', gps: { lat: 1, lon: 2 }, description: 'Own' };
    expect(mergeMetadata(own, [await takeout({ description: '', geoData: { latitude: 0, longitude: 0 } })])).toEqual(
      own,
    );
  });

  test.each([null, '', 'n/a'])('gives no position where the latitude is %j', async (latitude) => {
    expect(await takeout({ geoData: { latitude, longitude: 13 } })).not.toHaveProperty('gps');
  });

  test.each(['{"title":"Album","description":"Trip","date":{"timestamp":"1"}}', '[1]', 'null', ''])(
    'is not seen in %j',
    async (json) => expect(await read('a.json', json)).toEqual({}),
  );
});

test.each([
  ['a.xmp', xmpWith('').slice(0, 400), /damaged/],
  ['a.xmp', '<html></html>', /no XMP/],
  ['a.xmp', Buffer.from(`\ufeff${xmpWith('')}`, 'utf16le'), /UTF-8/],
  ['a.json', '{"title":', /damaged/],
])('a broken %s is refused by name (%#)', async (name, content, problem) => {
  const error = await read(name, content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(problem);
  expect(error.message).toContain(name);
});

test('a huge sidecar is refused', async () => {
  const path = write(join(temporaryFolder(), 'a.xmp'), '');
  truncateSync(path, 17 * 2 ** 20);
  await expect(readSidecar(path)).rejects.toThrow(/16 MB/);
});

describe('merging', () => {
  test('lets the strongest source win each field, and unites keywords', () => {
    const merged = mergeMetadata({ title: 'Own', description: 'Own', rating: 3, keywords: [['dog'], ['beach']] }, [
      { description: 'Weak', rating: 5, keywords: [['Beach']] },
      {
        rating: 0,
        keywords: [
          ['Animals', 'Dog'],
          ['Food', 'Dog'],
        ],
      },
    ]);
    expect(merged).toMatchObject({ title: 'Own', description: 'Weak', rating: 0 });
    expect(merged.keywords).toEqual([['Animals', 'Dog'], ['Food', 'Dog'], ['beach']]);
    expect(keywordList(merged)).toEqual(['Dog', 'beach']);
  });

  const own = { takenAt: '2019-07-04T23:30:05+02:00', subsecond: 0.5 };
  test.each([
    ['exif:DateTimeOriginal="2019-07-04T23:30:05-05:00"', own],
    ['exif:DateTimeOriginal="2019-07-04T23:30:05Z"', own],
    ['exif:DateTimeOriginal="2019-07-04"', own],
    ['xmp:CreateDate="2024-01-01T10:00:00" xmp:ModifyDate="2024-01-01T10:00:00"', own],
    ['exif:DateTimeOriginal="2019-07-05T01:30:05"', { takenAt: '2019-07-05T01:30:05' }],
  ])('takes a date only if it is a correction: %s', async (attributes, date) => {
    expect(mergeMetadata(own, [await read('a.xmp', xmpWith('', attributes))])).toEqual(date);
  });
});
