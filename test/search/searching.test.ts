import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { recall } from '../../src-main/library/settings.ts';
import { suggest } from '../../src-main/search/suggestions.ts';
import { UserError } from '../../src-main/system/user-error.ts';
import { draw } from '../support/files.ts';
import { shoot, shootRaw, xmpOf } from '../support/library.ts';
import { engineOn } from '../support/open-engine.ts';

const LISBON = { lat: 38.7139, lon: -9.1394 };
const [DOG, OLD_DOG, PIZZA, TREE, GUITAR, ROCKET] = [
  'Pets/DSC_4471.jpg',
  'Pets/old.jpg',
  "Anna's wedding/1.jpg",
  'tree.jpg',
  'guitar.jpg',
  'Christmas 1992/Day 2.jpg',
];
let engine;

beforeAll(async () => {
  engine = await engineOn({
    [DOG]: await shoot('dog', { taken: '2019:07:04 23:59:59', gps: LISBON, iso: 3200 }),
    'Pets/DSC_4471.nef': await shootRaw('dog', { taken: '2019:07:04 23:59:59' }),
    'Pets/DSC_4471.nef.xmp': xmpOf({ rating: 5, keywords: ['Zorblat'] }),
    [OLD_DOG]: await shoot('dog', { taken: '2008:01:01 00:00:00', model: 'D40', width: 240, height: 400 }),
    [PIZZA]: await shoot('pizza', { taken: '2019:05:01 12:00:00', description: 'Déjeuner à la plage' }),
    [TREE]: 'tree',
    'tree.txt': 'The old oak\n犬が湖に飛び込む',
    [GUITAR]: 'guitar',
    'guitar.xmp': xmpOf({ rating: 3, keywords: ['old', 'oak', 'Simone'] }),
    [ROCKET]: 'rocket',
    'bicycle.jpg': 'bicycle',
    'Portfolio/cover.jpg': 'bicycle',
  });
});
afterAll(() => engine[Symbol.asyncDispose]());

test.for([
  ['dog', [DOG, OLD_DOG]],
  ['dog in 2019', [DOG]],
  ['dog in Lisbon', [DOG]],
  ['dog before:2019-07-04', [OLD_DOG]],
  ['dog -zorblat', [OLD_DOG]],
  ['date:2019-07-04', [DOG]],
  ['in May', [PIZZA]],
  ['camera:"nikon d40"', [OLD_DOG]],
  ['rating:>=3', [DOG, GUITAR]],
  ['iso:>1000', [DOG]],
  ['keyword:zorblat', [DOG]],
  ['folder:pets -keyword:zorblat', [OLD_DOG]],
  ['type:raw', ['Pets/DSC_4471.nef']],
  ['orientation:portrait', [OLD_DOG]],
  ['DSC_4471', [DOG]],
  ['"old oak"', [TREE]],
  ['giraffe', []],
  ['camera:d40,d750 dog', [DOG, OLD_DOG]],
  ['keyword:simon', []],
  ['show me pics of Zorblat', [DOG]],
  ['dog without zorblat', [OLD_DOG]],
  ['Day 2', [ROCKET]],
  ['in 1992', [ROCKET]],
  ['portfolio', ['Portfolio/cover.jpg']],
])('%s finds just its photos', async ([text, names]) => {
  expect((await engine.find(text, { stacks: false })).sort()).toEqual(names.sort());
});

test.for([
  ["Anna's wedding", PIZZA, /Folder/],
  ['dejeuner', PIZZA, /Caption/],
  ['PLAGE DÉJEUNER', PIZZA, /Caption/],
  ['湖', TREE, /Caption/],
  ['Zorblat', DOG, /Keyword/],
  ['portugal', DOG, /Place/],
  ['4471', DOG, /File name/],
  ['a rocket flying to the moon', ROCKET, /Looks like it/],
])('%s finds its photo first, and says why', async ([text, name, why]) => {
  const [best] = (await engine.search(text)).results;
  expect([engine.nameOf(best), best.why.join()]).toEqual([name, expect.stringMatching(why)]);
});

test('nothing is an answer, with the weaker matches one step away', async () => {
  expect(await engine.search('a giraffe')).toMatchObject({
    results: [],
    hasWeaker: true,
    message: 'Nothing here looks like “a giraffe”.',
  });
  const { results } = await engine.search('a giraffe', { all: true, stacks: false });
  expect(results.map(({ weak }) => weak)).toEqual(Array(8).fill(true));
});

test.for(['Schneemann im Wald', 'キリン', 'żyrafa'])(
  'a search in another language, %s, gets no confident nothing',
  async (text) => {
    const { results, message } = await engine.search(text);
    expect(results.length).toBeGreaterThan(0);
    expect(message ?? 'English').toMatch(/English/);
  },
);

test('a name with a word that fits nothing still leads to its photos', async () => {
  expect(await engine.find('Zorblat submarine')).toEqual([DOG]);
});

test.for([
  ['camera:d40 OR camera:d750', /comma/],
  ['dog -2019', /-date:2019/],
])('%s is refused, and not taken for something else', async ([text, message]) => {
  await expect(engine.search(text)).rejects.toThrow(message);
});

test('a guess can be undone', async () => {
  const [guess] = (await engine.search('dog in 2019')).reading.parts;
  expect(await engine.find('dog in 2019', { literal: [guess.typed], all: true, stacks: false })).toContain(OLD_DOG);
});

test('examples find their like, with or without words, and a disliked one is left out', async () => {
  const outside = [...(await engine.embedPicture(await draw('guitar', { width: 300, height: 300 })))];
  expect((await engine.find('', { like: [outside] }))[0]).toBe(GUITAR);
  const both = { like: [outside, engine.idOf(PIZZA)], all: true };
  expect((await engine.find('', both)).slice(0, 2).sort()).toEqual([PIZZA, GUITAR]);
  expect((await engine.find('food', both))[0]).toBe(PIZZA);
  expect(
    await engine.find('', { like: [engine.idOf(DOG)], unlike: [engine.idOf(OLD_DOG)], stacks: false }),
  ).not.toContain(OLD_DOG);
});

test('an exclusion goes by what photos show too', async () => {
  expect((await engine.find('-dog -pizza -bicycle')).sort()).toEqual([ROCKET, GUITAR, TREE]);
});

test('sorting by date gives the newest of the matches', async () => {
  expect(await engine.find('dog', { sort: 'date', stacks: false })).toEqual([DOG, OLD_DOG]);
  expect(await engine.find('old dog', { sort: 'date', stacks: false, top: 1, like: [engine.idOf(OLD_DOG)] })).toEqual([
    DOG,
  ]);
});

test("a picture gets keywords from the vocabulary, and the user's own from its like", async () => {
  const dog = [...(await engine.embedPicture(await draw('dog', { width: 330, height: 240 })))];
  const { keywords } = await engine.describer.describe(dog, { top: 10, rank: 'default' });
  expect(keywords.filter(({ own }) => own).map(({ text }) => text)).toEqual(['Zorblat']);
  expect(keywords.map(({ text }) => text).join()).toMatch(/dog/);
});

test("suggestions come from the library's own words first", async () => {
  expect((await suggest(engine.catalogue, 'zor'))[0]).toEqual({ kind: 'keyword', text: 'Zorblat' });
  expect((await suggest(engine.catalogue, 'LIS'))[0]).toEqual({ kind: 'place', text: 'Lisbon' });
});

test('whatever is typed gets an answer or a message', async () => {
  const piece = fc.constantFrom(
    '"',
    "'",
    '*',
    '-',
    ' ',
    ':',
    '(',
    '¶',
    'NEAR',
    'OR',
    'dog',
    'keyword:',
    'folder:',
    'camera:',
    '\0',
    '%',
    '/',
    '^',
  );
  const property = fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 6 }), async (pieces) => {
    await engine.search(`x ${pieces.join('')}`).catch((error) => expect(error).toBeInstanceOf(UserError));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('captions that are all wrong are not believed, and a repeated one is given once', async () => {
  const subjects = ['dog', 'pizza', 'bicycle', 'tree', 'rocket', 'guitar'];
  const files = {};
  for (let index = 0; index < 18; index++) {
    files[`${index}.jpg`] = await draw(subjects[index % 6], { width: 300 + index });
    files[`${index}.txt`] = `${['A', 'The', 'the'][Math.floor(index / 6)]} drawing of a ${subjects[(index + 1) % 6]}`;
  }
  await using wrong = await engineOn(files);
  expect(recall(wrong.catalogue, 'lessons').trust).toBeLessThan(0.1);
  expect((await wrong.find('pizza', { stacks: false })).sort()).toEqual(['1.jpg', '13.jpg', '7.jpg']);
  const { captions } = await wrong.describer.describe(wrong.idOf('1.jpg'), { top: 10, rank: 'default' });
  expect([captions.length, captions[0].text]).toEqual([6, expect.stringMatching(/pizza/)]);
});

test('captions that tell a story, and not what is seen, are still believed', async () => {
  const files = {};
  for (let index = 0; index < 18; index++) {
    files[`${index}.jpg`] = await draw('tree', { width: 300 + index });
    files[`${index}.txt`] = `Our day number ${index} with the ${index ? 'neighbours' : 'cousins'}, late again as usual`;
  }
  await using diary = await engineOn(files);
  expect((await diary.search('cousin')).results).toMatchObject([{ weak: false, why: ['Caption “cousin”'] }]);
});
