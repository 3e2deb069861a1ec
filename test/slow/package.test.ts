import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'vitest';
import { electronRuntime, openApp } from '../support/electron.ts';
import { folderOf, temporaryFolder } from '../support/files.ts';
import { searchFor } from '../support/page.ts';

test('the packaged app indexes and searches with no Node on the PATH', { timeout: 900_000 }, async ({ skip }) => {
  const output = temporaryFolder();
  const settings = [`-c.electronDist=${electronRuntime(skip)}`, `-c.directories.output=${output}`];
  execFileSync('npx', ['electron-builder', '--linux', 'dir', ...settings]);
  const folder = await folderOf({ '1.jpg': 'dog', '2.jpg': 'pizza' });
  const env = { PATH: '', HASHLIGHT_LIBRARY: temporaryFolder() };
  const { page } = await openApp(join(output, 'linux-unpacked', 'hashlight'), [folder], env);
  await searchFor(page, 'a pizza', '2.jpg');
  await searchFor(page, 'a dog', '1.jpg');
});
