// Makes the README's picture of the window, from the photos in Debian's package lomiri-wallpapers-16.04.
import { copyFileSync, globSync, mkdirSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { answer, clientAt, resultOf } from '../src-main/server/client.ts';
import { connect } from '../src-main/server/connection.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { packageFile } from '../src-main/system/package-file.ts';

const [source = '/usr/share/backgrounds'] = process.argv.slice(2);
const photos = globSync('*_by_*.jpg', { cwd: source });
if (photos.length === 0) throw new Error('Install lomiri-wallpapers-16.04, or name the folder that has its photos.');

using scratch = mkdtempDisposableSync(join(tmpdir(), 'hashlight-picture-'));
const folder = join(scratch.path, 'Pictures');
mkdirSync(folder);
for (const name of photos) copyFileSync(join(source, name), join(folder, basename(name)));

await using engine = await connect({ library: join(scratch.path, 'library'), models: modelsFolder() });
const client = clientAt(engine.url);
await resultOf(client, await answer(client.jobs.update.$post({ json: { folders: [folder], train: false } })));

await using browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, colorScheme: 'dark' });
await page.goto(engine.url);
const box = page.getByRole('combobox', { name: 'Search your photos' });
await box.fill('a path in the mountains');
await box.press('Enter');
await page.getByRole('button', { name: 'Show weaker matches' }).click();
await page
  .getByRole('option')
  .nth(photos.length - 1)
  .waitFor();
await page.mouse.click(100, 600);
await page.waitForTimeout(2_000);
await sharp(await page.screenshot())
  .webp({ quality: 85 })
  .toFile(packageFile('docs', 'window.webp'));
