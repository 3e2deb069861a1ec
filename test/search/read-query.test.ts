import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { captionRows } from '../../src-main/media/captions/caption-table.ts';
import { RAW_FORMATS } from '../../src-main/media/pictures/formats.ts';
import { readQuery } from '../../src-main/search/query/read-query.ts';
import { UserError } from '../../src-main/system/user-error.ts';
import { shared } from '../support/files.ts';

const PLACES =
  'lisbon,porto,portugal,nice,turkey,new york,new york city,netherlands,orange,snow,reading,são paulo,china';
const context = {
  // A Wednesday.
  today: '2024-07-10',
  southern: false,
  isPlace: (name) => PLACES.split(',').includes(name.toLowerCase()),
  literal: false,
};
const read = (text, changes = {}) => readQuery(text, { ...context, ...changes });
const summary = ({ words, parts }) => [words, ...parts.map(({ label }) => label)];
const taken = (from, before) => ({ field: 'taken', from, before });

test.for([
  ['CAMERA:Canon', { field: 'camera', text: 'Canon' }],
  ['lens:“RF 24-70mm”', { field: 'lens', text: 'RF 24-70mm' }],
  ["folder:'Anna's wedding'", { field: 'folder', text: "Anna's wedding" }],
  ['keyword: "first steps"', { field: 'keyword', text: 'first steps' }],
  ['place:„São Paulo“', { field: 'place', text: 'São Paulo' }],
  ['rating:5', { field: 'rating', least: 5, most: 5 }],
  ...['rating:>=4', 'rating:>3', 'rating:4+', 'rating: ≥ 4', 'rating>=4', 'rating >= 4 stars'].map((text) => [
    text,
    { field: 'rating', least: 4 },
  ]),
  ['rating:<3', { field: 'rating', most: 2 }],
  ...['iso:100-1600', 'ISO:100..1,600', 'iso:100 – 1600'].map((text) => [
    text,
    { field: 'iso', least: 100, most: 1600 },
  ]),
  ['type:RAW', { field: 'type', formats: [...RAW_FORMATS] }],
  ['type:.jpg,heif', { field: 'type', formats: ['jpeg', 'heic'] }],
  ['orientation:vertical', { field: 'orientation', shape: 'portrait' }],
  ['before:2019', taken(undefined, '2019-01-01')],
  ['after:2019', taken('2020-01-01')],
  ['before:June 2020', taken(undefined, '2020-06-01')],
  ['date:>=2019-07', taken('2019-07-01')],
  ['date:..2019', taken(undefined, '2020-01-01')],
  ...['2018..2020', '2018-2020', '2018 to 2020'].map((value) => [`date:${value}`, taken('2018-01-01', '2021-01-01')]),
  ['date:2019-07-04-2019-07-06', taken('2019-07-04', '2019-07-07')],
  ['date:4-6 July 2019', taken('2019-07-04', '2019-07-07')],
  ['date:winter', { field: 'month', months: [12, 1, 2] }],
  ['date:04/04/2019', taken('2019-04-04', '2019-04-05')],
  ...'2019-07-24|2019/7/24|2019:07:24|20190724|24.7.2019|7/24/2019|24-Jul-2019|"Jul. 24th, 2019"|24th of July 2019|July 24, 2019'
    .split('|')
    .map((value) => [`date:${value}`, taken('2019-07-24', '2019-07-25')]),
])('%s is an exact filter, and can be negated', ([typed, filter]) => {
  expect(read(`dog ${typed} asleep`)).toEqual({
    words: 'dog asleep',
    parts: [{ kind: 'filter', typed, start: 4, filter, negated: false, guessed: false, label: expect.any(String) }],
  });
  expect(read(`-${typed}`).parts).toMatchObject([{ filter: JSON.parse(JSON.stringify(filter)), negated: true }]);
});

test.for([
  ['date:03/04/2019', /3 April or 4 March/],
  ['beach on 03/04/2019', /3 April or 4 March/],
  ['date:24/07/19', /four figures/],
  ['date:2019-02-30', /no such date/],
  ['date:2019-13', /no such date/],
  ['date:July 4', /needs its year/],
  ['before:June', /needs its year/],
  ['date:2020..2018', /earlier date first/],
  ['after:lunch', /like after:2019/],
  ['rating:6', /from 0 to 5/],
  ['rating:4.5', /like rating:5/],
  ['rating:high', /like rating:5/],
  ['iso:400-100', /smaller number first/],
  ['type:video', /type:raw/],
  ['orientation:up', /portrait/],
  ['dog camera:', /like camera:canon/],
  ['camera: canon', /space beside its colon/],
  ['camera=canon', /like camera:canon/],
  ['camera:""', /like camera:canon/],
  ['folder:"New York', /never closed/],
  ['-"tall grass', /never closed/],
  ...['ratng:4', 'raiting: 4', 'stars:5', 'ratings>3'].map((text) => [text, /no filter called.*like rating:5/]),
  ['-camrea:canon', /like camera:canon/],
  ['dog,rating:5', /spaces round rating:5/],
  ['(camera:canon)', /spaces round camera:canon,/],
  ['tag:family', /like keyword:family/],
  ['aperture:2.8', /There are camera, lens/],
  ['speed:>100', /There are camera, lens/],
])('%s is refused with a way to write it', ([text, message]) => {
  expect(() => read(text)).toThrow(UserError);
  expect(() => read(text)).toThrow(message);
});

test.for([
  ['beach in 2019', 'beach', 'Taken in 2019'],
  ['beach 2019', 'beach', 'Taken in 2019'],
  ['in Lisbon 2019', '', 'Taken in Lisbon', 'Taken in 2019'],
  ['2019', '', 'Taken in 2019'],
  ['my photos from 2019', '', 'Taken in 2019'],
  ['last summer', '', 'Taken from June 2023 to August 2023'],
  ['this summer at the lake', 'at the lake', 'Taken from June 2024 to August 2024'],
  ['skiing last winter', 'skiing', 'Taken from December 2023 to February 2024'],
  ['winter 2019', '', 'Taken from December 2018 to February 2019'],
  ['winter 2019/20', '', 'Taken from December 2019 to February 2020'],
  ['June 2020 wedding', 'wedding', 'Taken in June 2020'],
  ['cake on the 4th of July, 2019', 'cake', 'Taken on 4 July 2019'],
  ['cat yesterday', 'cat', 'Taken on 9 July 2024'],
  ['last week', '', 'Taken from 1 July 2024 to 7 July 2024'],
  ['last weekend', '', 'Taken from 6 July 2024 to 7 July 2024'],
  ['in the last 30 days', '', 'Taken from 11 June 2024 to 10 July 2024'],
  ['two years ago', '', 'Taken in 2022'],
  ['in May last year', '', 'Taken in May 2023'],
  ['boats from 2018 to 2020', 'boats', 'Taken from 2018 to 2020'],
  ['between November and February 2020', '', 'Taken from November 2019 to February 2020'],
  ['cars in the 1990s', 'cars', 'Taken from 1990 to 1999'],
  ['since 2019', '', 'Taken in 2019 or later'],
  ['dog before 2019', 'dog', 'Taken before 2019'],
  ['flowers in may', 'flowers', 'Taken in May of any year'],
  ['lake taken in winter', 'lake', 'Taken from December to February of any year'],
  ['trams in lisbon at night', 'trams at night', 'Taken in lisbon'],
  ['in New York City in 2019', '', 'Taken in New York City', 'Taken in 2019'],
  ['in Lisbon, Portugal', '', 'Taken in Lisbon', 'Taken in Portugal'],
  ['tulips in the netherlands', 'tulips', 'Taken in netherlands'],
  ['market in Orange', 'market', 'Taken in Orange'],
  ['trams not in Lisbon', 'trams', 'Not taken in Lisbon'],
  ['dog -grass, -“tall trees” rating:>=4', 'dog', 'Without grass', 'Without tall trees', 'Rated 4 or more'],
  ['man -t-shirt', 'man', 'Without t-shirt'],
  ['"party in 2019" cake', '"party in 2019" cake', 'The phrase “party in 2019”'],
  ['"tag:family"', '"tag:family"', 'The phrase “tag:family”'],
])('%s is read', ([text, ...expected]) => {
  expect(summary(read(text))).toEqual(expected);
});

test.for([
  ...[
    'may flowers',
    'nice turkey',
    'dog in the snow',
    'runner number 2019',
    'a day in summer clothes',
    'girl in orange',
  ],
  ...['trees in winter', 'in May costumes', 'puzzle in 2000 pieces', 'a house built in 1890', 'the world in 2050'],
  ...[
    "yesterday's news",
    'his last summer',
    'the 2017 march',
    'tea in china cups',
    'in Madrid',
    'DSC_2019',
    'IMG 2019',
  ],
  ...[
    'in May or June',
    'in Lisbon and Porto',
    'in 2018 and 2019',
    'in 2018, 2019',
    'from Lisbon to Porto',
    '20190724',
    '1920x1080',
    'constructor:x',
  ],
  ...['sign: no entry', '16:9', '12:30', 'plate: pasta', 'a man with a camera: he smiles', 'https://example.org/a'],
  ...[
    't-shirt',
    'black - and - white',
    'dog – asleep',
    '-5 degrees',
    'a dog -and a cat- asleep',
    'a 6" bone',
    '" stop "',
  ],
])('%s stays words', (text) => {
  expect(read(text)).toEqual({ words: text, parts: [] });
});

test('seasons turn round in the south', () => {
  expect(read('last summer', { southern: true }).parts[0].filter).toEqual(taken('2023-12-01', '2024-03-01'));
});

test('a guess that is undone stays undone, in whole and in part', () => {
  const text = 'trams in June 2020 in Lisbon type:raw';
  const guesses = read(text).parts.filter(({ guessed }) => guessed);
  expect(guesses.map(({ typed }) => typed)).toEqual(['in June 2020', 'in Lisbon']);
  expect(summary(read(text, { literal: ['in June 2020'] }))).toEqual([
    'trams in June 2020',
    'Taken in Lisbon',
    'A file of type RAW',
  ]);
  expect(summary(read(text, { literal: true }))).toEqual(['trams in June 2020 in Lisbon', 'A file of type RAW']);
});

test('any text is read or refused, and its parts stand where they say, apart', () => {
  const pieces = [
    ...'date: before: after: rating: iso: camera: type: tag: in from to not last this ago days years May winter'.split(
      ' ',
    ),
    ...'2019 1800 2099 0 4 31 99 999 03/04/ - .. " “ \' , . >= Lisbon the dog İ 🐕 __proto__'.split(' '),
  ];
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  );
  const texts = fc.array(fc.tuple(piece, fc.constantFrom('', ' ', ' ', '\n\u00a0'))).map((all) => all.flat().join(''));
  const property = fc.property(texts, (text) => {
    let reading;
    try {
      reading = read(text);
    } catch (error) {
      return error instanceof UserError;
    }
    let end = 0;
    for (const { typed, start, label } of reading.parts) {
      expect(start).toBeGreaterThanOrEqual(end);
      end = start + typed.length;
      expect(typed && text.slice(start, end)).toBe(typed || undefined);
      expect(label).not.toMatch(/undefined|NaN/);
    }
    return true;
  });
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});

const [flickr, ade] = [shared('data', 'flickr8k', 'captions.csv'), shared('data', 'ade20k', 'labels.jsonl')];

test.skipIf(![flickr, ade].every(existsSync))("Flickr8k's and ADE20K's sentences pass through unharmed", async () => {
  const sentences = [
    ...(await Array.fromAsync(captionRows(flickr))).map(({ caption }) => caption),
    ...readFileSync(ade, 'utf8')
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).descriptions),
  ];
  const harmed = sentences.filter((sentence) => {
    const { words, parts } = read(sentence);
    return words !== sentence.replace(/\s+/g, ' ').trim() || parts.some(({ kind }) => kind !== 'phrase');
  });
  expect(sentences.length).toBeGreaterThan(35_000);
  expect(harmed).toEqual([]);
});
