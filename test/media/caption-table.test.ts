import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCaptionTable } from '../../src-main/media/captions/caption-table.ts';
import { temporaryFolder, write } from '../support/files.ts';

const file = join(temporaryFolder(), 'captions.csv');
const read = async (content) =>
  (await readCaptionTable(write(file, content))).map(({ name, caption }) => [name, caption]);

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
])('a table %s gives the same captions', async ([, content]) => {
  expect(await read(content)).toEqual([
    ['a.jpg', 'A dog, wet'],
    ['b.jpg', 'Café'],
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
])('a table with %s is refused with the cause', async ([, content, cause]) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('a table over 1 GB is refused unread', async () => {
  truncateSync(write(file, ''), 2 ** 30 + 1);
  await expect(readCaptionTable(file)).rejects.toThrow(/1 GB/);
});
