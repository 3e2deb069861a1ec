import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { hashlight, serve, start } from '../support/command.ts';
import { draw, folderOf, temporaryFolder, write } from '../support/files.ts';

const library = join(temporaryFolder(), 'library');
const NASTY = 'tree \x1b[2J\n.jpg';
let folder, indexing, newPizza;
const at = (name) => join(folder, name);
const json = async (...args) => (await hashlight(library, [...args, '--json'])).rows;

beforeAll(async () => {
  folder = await folderOf({
    '1.jpg': 'dog',
    '2.jpg': 'pizza',
    '3.jpg': 'bicycle',
    [NASTY]: 'tree',
    'broken.jpg': 'nothing',
    // Each caption is attached to the wrong photo.
    'captions.csv': 'image,caption\n1.jpg,A slice of pizza\n2.jpg,A bicycle\n3.jpg,A dog\n',
  });
  newPizza = write(join(temporaryFolder(), 'new.jpg'), await draw('pizza', { width: 200, height: 300 }));
  indexing = await hashlight(library, ['index', folder, '--json']);
});

test('index trains, shows progress on standard error, and ends with the status', async () => {
  expect(indexing.code).toBe(0);
  expect(indexing.stderr).toMatch(/Learning the codes/);
  expect(indexing.rows).toMatchObject([
    {
      photos: 4,
      captions: 3,
      offline: 0,
      skipped: [{ path: at('broken.jpg') }],
      hashing: { method: 'ucgkanh', bits: 256 },
    },
  ]);
  expect(await json('status')).toEqual(indexing.rows);
  expect(readFileSync(at('1.jpg'))).toEqual(await draw('dog'));
  expect(statSync(library).mode & 0o077).toBe(0);
});

test('search finds photos by what they show, one answer a line of input', async () => {
  const { rows } = await hashlight(library, ['search', '-', '--top', '2', '--all', '--json'], {
    input: 'a dog\r\n\nbike\nfood\n',
  });
  expect(rows.map(({ query, results }) => [query, results.length, results[0].path])).toEqual([
    ['a dog', 2, at('1.jpg')],
    ['bike', 2, at('3.jpg')],
    ['food', 2, at('2.jpg')],
  ]);
});

test('a line that is refused does not stop the lines after it', async () => {
  const { rows, code } = await hashlight(library, ['search', '-', '--json'], { input: `${'x'.repeat(2001)}\ndog\n` });
  expect([code, rows.map(({ query }) => query)]).toEqual([1, ['dog']]);
});

test('search --like finds photos by a picture', async () => {
  const [{ results }] = await json('search', '--like', newPizza, '--all');
  expect([results.length, results[0].path]).toEqual([4, at('2.jpg')]);
});

test('search --rank hash trains a new length on demand, and leaves everyday search alone', async () => {
  const [{ results }] = await json('search', 'dog', '--rank', 'hash', '--bits', '32');
  expect(results.map(({ score }) => Number.isInteger(16 * score))).toEqual([true, true, true, true]);
  expect(await json('status')).toMatchObject([{ hashing: { bits: 256 } }]);
});

test('describe ranks captions by their words, and goes on past a file that it cannot read', async () => {
  const { rows, code, stderr } = await hashlight(library, [
    'describe',
    at('broken.jpg'),
    newPizza,
    at('1.jpg'),
    '--json',
  ]);
  expect(rows.map(({ path, captions: [best] }) => [path, best.text, best.path])).toEqual([
    [newPizza, 'A slice of pizza', at('1.jpg')],
    [at('1.jpg'), 'A dog', at('3.jpg')],
  ]);
  expect(rows[0].keywords.map(({ text }) => text)).toContain('pizza');
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^hashlight: Cannot read .*broken.jpg. It is not a picture.*\n$/),
  ]);
});

test('search says how it read a search, and when nothing matches', async () => {
  const { stdout, stderr } = await hashlight(library, ['search', 'giraffe', '-Van', 'type:jpeg']);
  expect([stdout, stderr]).toEqual([
    '',
    expect.stringMatching(/^Read as: “giraffe” · Without Van · .*\nNothing .* like “giraffe”/),
  ]);
});

test('show gives the keys that scripts rely on, and says why a file is not there', async () => {
  const { rows, stderr } = await hashlight(library, ['show', at('broken.jpg'), at('1.jpg'), '--json']);
  const unknown = { takenAt: null, camera: null, rating: null, gps: null, place: null };
  expect(rows).toMatchObject([
    { path: at('1.jpg'), width: 320, height: 240, ...unknown, captions: ['A slice of pizza'], keywords: [] },
  ]);
  expect(stderr).toMatch(/broken.jpg: It was skipped. It is not a picture/);
});

test('what was found can be tagged, collected, exported, backed up and restored', async () => {
  const [own, other, out] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
  const photos = await folderOf({ 'a.jpg': 'dog', 'b.jpg': 'pizza' });
  const run = async (home, ...args) => (await hashlight(home, [...args, '--json'])).rows;
  await run(own, 'index', photos, '--no-train');
  await using _server = await serve(own);
  await run(own, 'tag', join(photos, 'a.jpg'), '--keyword', 'Zorblat');
  await run(own, 'searches', 'save', 'Pet', 'zorblat');
  expect(await run(own, 'search', '--saved', 'pet')).toMatchObject([{ results: [{ why: ['Keyword “zorblat”'] }] }]);
  await run(own, 'searches', 'save', 'Sign', 'pizza in 2019', '--literal');
  expect(await run(own, 'search', '--saved', 'Sign')).toMatchObject([{ reading: { words: 'pizza in 2019' } }]);
  expect(await run(own, 'collections', 'add', 'Food', '--search', 'pizza')).toMatchObject([
    { name: 'Food', photos: 1 },
  ]);
  expect(await run(own, 'export', out, '--collection', 'food')).toMatchObject([
    { written: [join(out, 'b.jpg')], withPosition: 0 },
  ]);
  expect(await run(own, 'sidecars')).toMatchObject([{ keywords: ['Zorblat'], written: false }]);
  await run(own, 'backup', join(out, 'kept.json'));
  expect((await hashlight(own, ['backup', join(out, 'kept.json')])).stderr).toMatch(/already a file/);
  expect(await run(other, 'restore', join(out, 'kept.json'))).toEqual([
    { photos: 2, missing: 2, collections: 1, searches: 2 },
  ]);
  expect(await run(other, 'searches')).toMatchObject([{ literal: [] }, { name: 'Sign', literal: ['in 2019'] }]);
});

test('a served library follows its folder, until it is told to stop', async () => {
  const [own, photos] = [temporaryFolder(), await folderOf({ 'a.jpg': 'dog' })];
  await hashlight(own, ['index', photos, '--no-train']);
  write(join(photos, 'while closed.jpg'), await draw('tree'));
  await using server = await serve(own);
  const status = async () => (await fetch(`${server.url}api/status`)).json();
  await expect.poll(status, { timeout: 90_000 }).toMatchObject({ photos: 2, job: { state: 'done' } });
  write(join(photos, 'new/while open.jpg'), await draw('pizza'));
  await expect.poll(status, { timeout: 90_000 }).toMatchObject({ photos: 3 });
  await hashlight(own, ['cancel']);
  expect(await status()).toMatchObject({ paused: true });
});

test('a file name cannot drive the terminal', async () => {
  const { stdout } = await hashlight(library, ['search', 'tree', '--top', '1']);
  expect(stdout).toContain('tree \\u001b[2J\\u000a.jpg');
  expect((await json('search', 'tree'))[0].results[0].path).toBe(at(NASTY));
});

test.for([
  [['index', '/no/such/folder'], /Cannot index \/no\/such\/folder. It does not exist/],
  [['search', 'x'.repeat(2001)], /2,000 characters/],
  [['search', ' '], /something to search for/],
  [['search'], /either words/],
  [['search', 'dog', '--top', '0'], /whole number from 1/],
  [['search', 'dog', '--bits', '64'], /--rank hash/],
  [['search', 'dog', 'rating:high'], /Cannot read the filter rating:high/],
  [['search', 'dog', '--tpo', '3'], /no option --tpo/],
  [['show', '/no/such.jpg'], /not in the library/],
  [['remove', '/no/such'], /not in the library/],
  [['collections', 'show', 'Nothing'], /no collection named/],
  [['train', '--bits', '12'], /multiple of 8/],
])('mistake %# ends with one clear line', async ([args, message]) => {
  const { code, stdout, stderr } = await hashlight(library, args);
  expect([code, stdout, stderr.trimEnd().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
});

test('a library grows from empty to one photo', async () => {
  const [own, photos] = [temporaryFolder(), temporaryFolder()];
  const run = async (...args) => (await hashlight(own, [...args, '--json'])).rows[0];
  expect(await run('index', photos)).toMatchObject({ photos: 0, hashing: { method: 'none' } });
  expect(await run('search', 'dog')).toMatchObject({ results: [] });
  write(join(photos, 'only.jpg'), await draw('dog'));
  expect(await run('index', '--no-train')).toMatchObject({ photos: 1, hashing: { method: 'none' } });
  expect(await run('train', '--bits', '64', '--seed', '3')).toMatchObject({ hashing: { method: 'ucgkanh', bits: 64 } });
  expect(await run('search', 'dog', '--rank', 'hash')).toMatchObject({ results: [{ path: join(photos, 'only.jpg') }] });
});

test('commands that start together all get their answers', async () => {
  const answers = await Promise.all(['dog', 'pizza', 'bicycle'].map((text) => json('search', text)));
  expect(answers.map(([{ results }]) => results[0].path)).toEqual(['1.jpg', '2.jpg', '3.jpg'].map(at));
});

test('cancel stops the training that a running engine is doing for another command', async () => {
  await using _server = await serve(library);
  const training = start(library, ['train', '--bits', '512']);
  const ended = once(training, 'close');
  for await (const line of createInterface(training.stderr)) if (line.startsWith('Learning')) break;
  training.stderr.resume();
  await hashlight(library, ['cancel']);
  expect((await ended)[0]).toBe(1);
  expect(await json('status')).toMatchObject([{ hashing: { bits: 256 } }]);
});

test('commands use a running engine, and a second server takes over when the first is killed', async () => {
  await using first = await serve(library);
  await using second = await serve(library);
  expect(second.url).toBe(first.url);
  expect((await json('search', 'dog'))[0].results[0].path).toBe(at('1.jpg'));
  await first.kill();
  const url = await second.nextUrl();
  expect(url).not.toBe(first.url);
  expect(await (await fetch(`${url}api/status`)).json()).toMatchObject({ photos: 4 });
});
