import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FolderWatch } from '../../src-main/library/scanning/folder-watch.ts';
import { temporaryFolder, write } from '../support/files.ts';

const SOON = { timeout: 30_000 };

async function watching(times = {}) {
  const root = join(temporaryFolder(), 'photos');
  mkdirSync(root);
  const state = { root, changes: 0, touched: [] };
  const folders = () => ({ roots: [root], excluded: ['*.gif'], mountPoints: [] });
  const onChange = (touched) => (state.changes++, state.touched.push(touched));
  const watch = new FolderWatch(folders, onChange, { quietMs: 50, drivesMs: 50, ...times });
  await watch.follow();
  return Object.assign(state, { [Symbol.asyncDispose]: () => watch[Symbol.asyncDispose]() });
}

test('a new photo is noticed, and files that a scan would pass over are not', async () => {
  await using folder = await watching();
  for (const name of ['.hidden/a.jpg', 'film.mp4', 'b.gif']) write(join(folder.root, name), 'x');
  await setTimeout(500);
  expect(folder.changes).toBe(0);
  write(join(folder.root, 'new/a.jpg'), 'x');
  await expect.poll(() => folder.changes, SOON).toBeGreaterThan(0);
});

test('the folder of a file that changes is named', async () => {
  await using folder = await watching();
  write(join(folder.root, 'a.jpg'), 'x');
  await expect.poll(() => folder.touched.at(-1), SOON).toEqual(new Set([folder.root]));
});

test('an edit deep within a folder that was moved in or renamed is named by its present path', async () => {
  await using folder = await watching();
  let tree = temporaryFolder();
  write(join(tree, 'in/deep/a.xmp'), '');
  for (const name of ['card', 'trips', 'card']) {
    folder.touched.length = 0;
    renameSync(tree, (tree = join(folder.root, name)));
    await expect.poll(() => folder.touched.some((paths) => paths.has(folder.root)), SOON).toBe(true);
    write(join(tree, 'in/deep/a.xmp'), name);
    await expect.poll(() => folder.touched.some((paths) => paths.has(join(tree, 'in/deep'))), SOON).toBe(true);
  }
});

test('a drive that comes back is noticed, and is watched again', async () => {
  await using folder = await watching();
  const steps = [
    () => renameSync(folder.root, `${folder.root}-away`),
    () => write(join(folder.root, 'a.jpg'), 'x'),
    () => write(join(folder.root, 'b.jpg'), 'x'),
  ];
  for (const step of steps) {
    await setTimeout(300);
    folder.changes = 0;
    step();
    await expect.poll(() => folder.changes, SOON).toBeGreaterThan(0);
  }
});

test('a folder that sends no events is scanned now and then', async () => {
  await using folder = await watching({ rescanMs: 100 });
  await expect.poll(() => folder.changes, SOON).toBeGreaterThan(1);
  expect(folder.touched[0]).toBeUndefined();
});
