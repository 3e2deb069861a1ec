import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openLibrary } from '../../src-main/library/library.ts';
import { detailsOf } from '../../src-main/library/photo-details.ts';
import { indices } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { hashlight, start } from '../support/command.ts';
import { temporaryFolder, write } from '../support/files.ts';
import { shoot, shootRaw, xmpOf } from '../support/library.ts';

const folder = temporaryFolder();
for (const index of indices(400)) {
  const [stem, subject] = [join(folder, String(index % 7), String(index)), ['dog', 'pizza', 'tree'][index % 3]];
  write(`${stem}.jpg`, await shoot(subject, { width: 200 + index, description: `Photo number ${index}` }));
  if (index % 5 === 0) write(`${stem}.txt`, `Written beside ${index}`);
  if (index % 7 === 0) write(`${stem}.xmp`, xmpOf({ rating: 3, keywords: [subject] }));
  if (index % 50 === 0) write(`${stem}.nef`, await shootRaw(subject));
}
const originals = () =>
  globSync(join(folder, '*/*'))
    .sort()
    .map((path) => [path, statSync(path).mtimeMs, statSync(path).ctimeMs, readFileSync(path).toString('base64')]);
const untouched = originals();

/** Finishes indexing, and gives all that the library then holds. */
async function contentsOf(home) {
  const [{ photos, captions, skipped, hashing }] = (await hashlight(home, ['index', folder, '--json'])).rows;
  const [{ results }] = (
    await hashlight(home, ['search', 'number 17', '--all', '--no-stacks', '--top', '999', '--json'])
  ).rows;
  using library = await openLibrary(home);
  const { catalogue, embeddings } = library;
  const vectors = async (store, rows) => {
    const byId = await store.byId(rows.map(({ id }) => id));
    return [
      store.table.ids.length,
      rows.map(({ id, key }) => [
        key,
        Buffer.from(byId.get(id).buffer, byId.get(id).byteOffset, 3072).toString('base64'),
      ]),
    ];
  };
  return {
    status: { photos, captions, skipped, hashing },
    found: results.map(({ path, why }) => [path, why]).sort(),
    details: catalogue.column`SELECT id FROM photos ORDER BY path`.map((id) => ({
      ...detailsOf(catalogue, id),
      id: 0,
      pictureId: 0,
    })),
    pictures: await vectors(
      embeddings.image,
      catalogue.all`SELECT picture_id AS id, path AS key FROM photos ORDER BY path`,
    ),
    texts: await vectors(embeddings.text, catalogue.all`SELECT id, text AS key FROM texts ORDER BY text`),
  };
}
const clean = await contentsOf(temporaryFolder());

const STAGES = ['Starting', 'Reading photos', 'Reading captions', 'Learning the codes'];

/** Kills indexing `ms` after it has reached a stage. Gives the stage that it was then in, unless it had finished. */
async function killDuring(library, aim, ms) {
  const child = start(library, ['index', folder]);
  const [closed, reached] = [once(child, 'close'), Promise.withResolvers()];
  let stage;
  const enter = (line) => STAGES.indexOf((stage = line.split(':')[0])) >= aim && reached.resolve();
  enter(STAGES[0]);
  createInterface(child.stderr).on('line', enter);
  if (await Promise.race([closed, reached.promise.then(() => setTimeout(ms))])) return undefined;
  // The engine too: killing the launcher alone would let it end by itself.
  spawnSync('pkill', ['-KILL', '-f', library]);
  await closed;
  return stage;
}

test('indexing and training that are killed 50 times end as one clean run does', { timeout: 1_800_000 }, async () => {
  expect(clean.status).toMatchObject({ photos: 408, captions: 488, hashing: { method: 'ucgkanh' } });
  const random = new Random(1);
  const stages = [];
  let library = temporaryFolder();
  while (stages.length < 50) {
    const aim = [8, 30, 38, 50].findIndex((end) => stages.length < end);
    const stage = await killDuring(library, aim, [1_500, 3_000, 2_500, 8_000][aim] * random.uniform());
    if (stage) stages.push(stage);
    if (stage && stages.length < 50) continue;
    expect(await contentsOf(library)).toEqual(clean);
    library = temporaryFolder();
  }
  expect(stages).toEqual(expect.arrayContaining(['Reading photos', 'Learning the codes']));
  expect(originals()).toEqual(untouched);
});

test(
  'a disk that fills up stops indexing with a clear message, and loses nothing',
  { timeout: 900_000 },
  async ({ skip }) => {
    const disk = temporaryFolder();
    skip(
      spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=1m', 'tmpfs', disk]).status !== 0,
      'a small disk cannot be mounted',
    );
    onTestFinished(() => void spawnSync('umount', ['--lazy', disk]));
    const library = join(disk, 'library');
    for (const size of ['1m', '2m', '3m', '4m', '5m']) {
      spawnSync('mount', ['-o', `remount,size=${size}`, disk]);
      const { code, stderr } = await hashlight(library, ['index', folder]);
      expect([code, stderr.trim().split('\n').at(-1)]).toEqual([1, expect.stringMatching(/The disk is full/)]);
    }
    spawnSync('mount', ['-o', 'remount,size=200m', disk]);
    expect(await contentsOf(library)).toEqual(clean);
  },
);
