import sharp from 'sharp';
import { expect, test } from 'vitest';
import { closeRows } from '../../src-main/search/groups/close-rows.ts';
import { stacksOf } from '../../src-main/search/groups/stacks.ts';
import { indices } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { draw } from '../support/files.ts';
import { indexed, shoot } from '../support/library.ts';

/** Stacks the files in the order that they are written in. */
async function stacked(files) {
  const { first, withLibrary } = await indexed(files);
  const nameOf = new Map(Object.keys(files).map((name) => [first.details[name].pictureId, name]));
  const stacks = await withLibrary((library) => stacksOf(library, [...nameOf.keys()]));
  return stacks.map((stack) => stack.map((id) => nameOf.get(id)));
}

const frame = (subject, index, seconds, model) => {
  const taken = new Date(Date.UTC(2019, 6, 4, 18, 0, seconds)).toISOString().slice(0, 19);
  return shoot(subject, { taken: taken.replace('T', ' ').replaceAll('-', ':'), width: 320 + 2 * index, model });
};

test('a copy goes under the higher of the two, and the order is kept', async () => {
  const dog = await draw('dog', { width: 640, height: 480 });
  const files = { 'small.jpg': await sharp(dog).resize(400).toBuffer(), 'tree.jpg': 'tree', 'dog.jpg': dog };
  expect(await stacked(files)).toEqual([['small.jpg', 'dog.jpg'], ['tree.jpg']]);
});

test("a burst stacks, but not another subject, another camera's frame or the same view later", async () => {
  const stacks = await stacked({
    'second.jpg': await frame('dog', 0, 1),
    'turned round.jpg': await frame('pizza', 1, 2),
    'first.jpg': await frame('dog', 2, 0),
    'third.jpg': await frame('dog', 3, 3),
    'friend.jpg': await frame('dog', 4, 2, 'Z 6'),
    'later.jpg': await frame('dog', 5, 600),
  });
  expect(stacks).toEqual([
    ['second.jpg', 'first.jpg', 'third.jpg'],
    ['turned round.jpg'],
    ['friend.jpg'],
    ['later.jpg'],
  ]);
});

test('a frame every twelve seconds does not chain into one stack', async () => {
  const frames = await Promise.all(indices(9).map(async (at) => [`${at}.jpg`, await frame('tree', at, 12 * at)]));
  expect((await stacked(Object.fromEntries(frames))).map(({ length }) => length)).toEqual([3, 3, 3]);
});

test('pictures with no embedding stand alone', async () => {
  const { withLibrary } = await indexed({});
  expect(await withLibrary((library) => stacksOf(library, [7, 3]))).toEqual([[7], [3]]);
});

test('close sketches are linked among thousands, with a small share of all pairs compared', async () => {
  const [random, PAIRS] = [new Random(1), 2_500];
  const word = () => random.uniform() * 2 ** 32;
  const originals = Int32Array.from({ length: 24 * PAIRS }, word);
  const sketches = Int32Array.from([...originals, ...originals.map((bits) => bits ^ (word() & word() & word()))]);
  let compared = 0;
  const search = { within: 768, trees: 20, mayPair: () => ++compared, isClose: ({ apart }) => apart < 150 };
  const links = await closeRows(sketches, { ...search, classes: new Float64Array(2 * PAIRS) });
  expect(indices(PAIRS).filter((row) => links.get(row)?.includes(row + PAIRS)).length).toBeGreaterThan(0.98 * PAIRS);
  expect([...links].every(([row, others]) => others.every((other) => Math.abs(other - row) === PAIRS))).toBe(true);
  expect(compared).toBeLessThan((2 * PAIRS) ** 2 / 2 / 3);
});

test('thousands of equal sketches are not all compared with each other', async () => {
  let compared = 0;
  const search = { within: 0, trees: 1, classes: new Float64Array(5_000), mayPair: () => ++compared };
  const links = await closeRows(new Int32Array(24 * 5_000), search);
  expect(links.size).toBe(5_000);
  expect(compared).toBeLessThan(5_000 * 64);
});

test('a row of a class is compared only with its own class, and with rows of none', async () => {
  const classes = Float64Array.from(indices(5_000), (row) => 1 + Math.floor(row / 2));
  let compared = 0;
  const mayPair = (a, b) => (compared++, classes[a] === classes[b] || !classes[a] || !classes[b]);
  const search = { within: 0, trees: 4, classes, mayPair };
  const links = await closeRows(new Int32Array(24 * 5_000), search);
  expect([links.size, new Set(links.get(7)), compared]).toEqual([5_000, new Set([6]), 2_500]);
  classes[0] = 0;
  expect((await closeRows(new Int32Array(24 * 5_000), search)).get(0)).toContain(2);
});
