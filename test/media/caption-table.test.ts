import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { captionRows } from '../../src-main/media/captions/caption-table.ts';
import { temporaryFolder, write } from '../support/files.ts';

const file = join(temporaryFolder(), 'captions.csv');
const anyName = join(temporaryFolder(), 'list.txt');
const rowsOf = (path) => Array.fromAsync(captionRows(path));
const read = async (content, path = file) =>
  (await rowsOf(write(path, content))).map(({ name, caption }) => [name, caption]);

const [dog, cafe] = ['A dog, wet', 'Café'];
const lines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');
const images = [
  { id: 7, file_name: 'a.jpg' },
  { id: 8, file_name: 'b.jpg' },
];
const annotations = [
  { id: 8, image_id: 7, caption: dog },
  { id: 7, image_id: 8, caption: cafe },
];
const records = [
  { image: 'a.jpg', caption: dog },
  { image: 'b.jpg', caption: cafe },
];
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.for([
  ['clean', 'image,caption\na.jpg,"A dog, wet"\nb.jpg,Café\n'],
  ['from Excel', '\ufeffimage,caption\r\na.jpg,"A dog, wet"\r\nb.jpg,Café'],
  ['with semicolons', 'image;caption\na.jpg;A dog, wet\nb.jpg;Café\n'],
  ['with a sep line', 'sep=;\nimage;caption\na.jpg;A dog, wet\nb.jpg;Café\n'],
  ['with tabs', 'image\tcaption\na.jpg\tA dog, wet\nb.jpg\tCafé\n'],
  ['with bars and a number', 'image_name| comment_number| comment\na.jpg| 0| A dog, wet\nb.jpg| 0| Café\n'],
  ['with a title and empty rows', 'Holiday, 2019\n\n,\nImage,Caption\n\na.jpg,"A dog, wet"\n,\nb.jpg,Café\n\n'],
  ['with other columns', 'ID,Description,File Name,Rating\n1,"A dog, wet",a.jpg,5\n2,Café,b.jpg,3\n'],
  ['with empty columns', ',image,caption,,\n,a.jpg,"A dog, wet",,\n,b.jpg,Café,,\n'],
  ['with no header', 'a.jpg,"A dog, wet"\nb.jpg,Café\n'],
  ['in German', 'Bild;Beschreibung\na.jpg;A dog, wet\nb.jpg;Café\n'],
  ['typed by hand', 'image, caption\na.jpg , A dog, wet\nb.jpg, "Cafe\u0301"\n'],
  ['with a line break in a cell', 'image,caption\ra.jpg,"A dog,\nwet"\rb.jpg,Café\r'],
  ['with spaces after quotes', 'image,caption\na.jpg,"A dog, wet" \nb.jpg,Café \n'],
  ['with an unnamed column', 'image,caption,\na.jpg,"A dog, wet"\nb.jpg,Café,John\n'],
  ['pasted from two', 'image,caption\na.jpg,"A dog, wet"\nimage,caption\nb.jpg,Café\n'],
  ['in UTF-16', utf16('image\tcaption\r\na.jpg\t"A dog, wet"\r\nb.jpg\tCafé\r\n')],
  ['in big-endian UTF-16', utf16('image,caption\na.jpg,"A dog, wet"\nb.jpg,Café').swap16()],
  ['in Finnish', 'Kuva;Kuvateksti\na.jpg;A dog, wet\nb.jpg;Café\n'],
  ['with numbers and no header', 'a.jpg|0|A dog, wet\nb.jpg|0|Café\n'],
  ['from Flickr', 'a.jpg#0\tA dog, wet\r\n\r\nb.jpg#0 Café\r'],
  ['from Flickr through a spreadsheet', 'a.jpg#0,"A dog, wet"\nb.jpg#0,Café\n'],
  ['from Flickr, turned round', 'A dog, wet\ta.jpg#0\nCafé\tb.jpg#0\n'],
  ['as JSON Lines', `\ufeff${lines(...records)}\r\n\r\n`],
  ['as JSON Lines with lists', lines({ File_Name: 'a.jpg', captions: [dog] }, { file_name: 'b.jpg', text: cafe })],
  ['as a JSON list', JSON.stringify(records, null, 2)],
  ['as a JSON list in an object', utf16(JSON.stringify({ version: 1, photos: records }))],
  ['as JSON by photo', JSON.stringify({ 'a.jpg': { caption: dog }, 'b.jpg': { caption: cafe } })],
  ['from COCO', JSON.stringify({ info: { description: 'Pets' }, images, annotations })],
  ['from COCO with its images last', JSON.stringify({ annotations, images }, null, 1)],
  [
    'from Karpathy',
    JSON.stringify({ images: records.map((row) => ({ filename: row.image, sentences: [{ raw: row.caption }] })) }),
  ],
])('a table %s gives the same captions, whatever its name', async ([, content]) => {
  for (const path of [file, anyName]) {
    expect(await read(content, path)).toEqual([
      ['a.jpg', dog],
      ['b.jpg', cafe],
    ]);
  }
});

test.for([
  ['expenses', 'id,date,description,amount,receipt\n1,2019-01-02,Lunch with a client,12.50,a.jpg\n'],
  ['names and descriptions', 'name,description\ntripod,For photos at night\n'],
  ['labels', 'image,labels\na.jpg,dog street\nb.jpg,girl grass\n'],
  ['ratings', 'a.jpg,5\nb.jpg,3\n'],
  ['checksums', 'a.jpg,9f86d081\nb.jpg,60303ae2\n'],
  ['credits', 'a.jpg,Ansel Adams\nb.jpg,Vivian Maier\n'],
  ['file names', 'a.jpg\nb.jpg\n'],
  ['a package', JSON.stringify({ name: 'x', description: 'Shows photos', icon: 'a.png', files: ['a'] })],
  ['class shares', lines({ image: 'a.jpg', objects: { sky: 0.4 }, descriptions: ['a remark'] }, { image: 'b.jpg' })],
  ['boxes', JSON.stringify({ images, annotations: [{ id: 1, image_id: 7, bbox: [0, 0, 1, 1] }] })],
  ['broken settings', '{"image": "a.jpg", // the wallpaper\n}'],
  ['old notes', Buffer.from('Photos of the caf\xe9, "mostly\n', 'latin1')],
  ['nothing', ''],
])('a file of %s has no captions, and is no fault', async ([, content]) => {
  expect(await read(content, anyName)).toEqual([]);
});

test("a lone quotation mark in Flickr's list is text", async () => {
  expect(await read('a.jpg#0\t" Rex runs\na.jpg#1\tA 6 " bone\n')).toEqual([
    ['a.jpg', '" Rex runs'],
    ['a.jpg', 'A 6 " bone'],
  ]);
});

test('a file named for captions may simply pair photos with them', async () => {
  expect(await read('{"a.jpg": "Rex", "b.jpg": ["One", "Two"]}')).toEqual([
    ['a.jpg', 'Rex'],
    ['b.jpg', 'One'],
    ['b.jpg', 'Two'],
  ]);
});

test('quotation marks within a caption stay', async () => {
  expect(await read('image,caption\na.jpg,The "big" one\nb.jpg,"Rex" again\n')).toEqual([
    ['a.jpg', 'The "big" one'],
    ['b.jpg', '"Rex" again'],
  ]);
});

test('each caption column counts', async () => {
  expect(await read('file,caption 1,caption 2\na.jpg,One,Two\nb.jpg,,Three\n')).toEqual([
    ['a.jpg', 'One'],
    ['a.jpg', 'Two'],
    ['b.jpg', 'Three'],
  ]);
});

test('any quoted caption survives, whatever the separator', async () => {
  const caption = fc.stringMatching(/^[a-z,;|"'<=é]{1,12}( [a-z,;|"]{1,8})?$/);
  const property = fc.asyncProperty(fc.array(caption), fc.constantFrom(',', ';', '\t'), async (captions, separator) => {
    const rows = captions.map((text, index) => [`${index}.jpg`, text]);
    const quoted = (row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator);
    expect(await read([['image', 'caption'], ...rows].map(quoted).join('\n'))).toEqual(rows);
  });
  await fc.assert(property, { seed: 1 });
});

test.for([
  ['unclear columns', 'x,y,z\na.jpg,one,two\n', /which column/],
  ['an open quotation mark', 'image,caption\na.jpg,fine\nb.jpg,"A dog\nc.jpg,A cat\n', /quotation mark after line 2/],
  ['a quotation mark closed rows later', 'image,caption\na.jpg,"Rex\nb.jpg,Lunch\nc.jpg,"Dog, wet"\n', /on line 2/],
  ['another encoding', Buffer.from('image,caption\na.jpg,Café au lait\n', 'latin1'), /UTF-8/],
  ['a huge caption', `image,caption\na.jpg,${'x'.repeat(70_000)}\n`, /line 2 is longer than 64 KB/],
  ['UTF-16 but no mark', Buffer.from('image,caption\na.jpg,Rex\n', 'utf16le'), /UTF-8/],
  ['a broken JSON line', `${lines(...records)}\n{"image": "c.jpg"`, /line 3 is not proper JSON/],
  ['its end missing', JSON.stringify({ images, annotations }).slice(0, -9), /cut off after entry 1 of "annotations"/],
  ['a stray comma', JSON.stringify(records).replace('},', '},,'), /not proper JSON after entry 1/],
  ['a comment', `// Holiday\n${lines(...records)}`, /not proper JSON at its start/],
  ['unclear keys', lines({ x: 'a.jpg', y: 'Rex' }), /which key/],
  ['a stray line', 'a.jpg#0\tOne\nand more\na.jpg#1\tTwo\n', /line 2/],
])('a table with %s is refused with the cause', async ([, content, cause]) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('a table over 1 GB is refused unread', async () => {
  truncateSync(write(file, ''), 2 ** 30 + 1);
  await expect(rowsOf(file)).rejects.toThrow(/1 GB/);
  truncateSync(write(anyName, 'image,caption\na.jpg,Rex\n'), 2 ** 30 + 1);
  await expect(rowsOf(anyName)).rejects.toThrow(/1 GB/);
  truncateSync(write(anyName, 'time,speed\n1,2\n'), 2 ** 30 + 1);
  expect(await rowsOf(anyName)).toEqual([]);
});
