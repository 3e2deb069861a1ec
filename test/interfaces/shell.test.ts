import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answers } from '../../src-main/server/connection.ts';
import { packageFile } from '../../src-main/system/package-file.ts';
import { electronRuntime, openApp } from '../support/electron.ts';
import { folderOf, temporaryFolder } from '../support/files.ts';
import { eventually, screenshot, searchFor } from '../support/page.ts';

test('the desktop app indexes and searches, restarts a dead engine, and takes it along when it quits', async ({
  skip,
}) => {
  const runtime = temporaryFolder();
  cpSync(electronRuntime(skip), runtime, { recursive: true });
  symlinkSync(packageFile(), join(runtime, 'resources', 'app'));
  const given = await folderOf({ '1.jpg': 'dog', '2.jpg': 'pizza' });
  const { app, exited, page } = await openApp(join(runtime, 'electron'), [given], {
    HASHLIGHT_LIBRARY: temporaryFolder(),
  });

  await searchFor(page, 'a dog', '1.jpg');
  const exposed = await page.evaluate(() => [typeof require, typeof process, Object.keys(window.hashlight)]);
  expect(exposed).toEqual(['undefined', 'undefined', ['chooseFolders']]);

  await screenshot(page, 'shell');

  const firstUrl = page.url();
  execFileSync('pkill', ['-9', '-P', String(app.pid), '-f', 'serve --json']);
  await page.waitForURL((url) => url.href !== firstUrl);
  await searchFor(page, 'a pizza', '2.jpg');

  const url = page.url();
  await page.evaluate(() => void setTimeout(() => window.close()));
  expect(await exited).toEqual([0, null]);
  await eventually(() => answers(url)).toBe(false);
});
