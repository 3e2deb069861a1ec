import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../src-main/server/connection.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { MODEL } from '../support/engine.ts';
import { folderOf, temporaryFolder } from '../support/files.ts';
import { eventually, screenshot, searchFor } from '../support/page.ts';
import { button, chooseFolder, CHROMIUM, expectAccessible, launchBrowser, openWindow } from '../support/window.ts';

/** Stands in for the model's host. It trickles the checkpoint, and fails while `isDown`. */
async function slowHub() {
  const hub = { isDown: false };
  const server = createServer((request, response) => {
    if (hub.isDown) return response.writeHead(503).end();
    if (!request.url.endsWith('.safetensors')) return response.end(readFileSync(join(MODEL, basename(request.url))));
    response.writeHead(request.headers.range ? 206 : 200);
    const timer = setInterval(() => (hub.isDown ? response.destroy() : response.write(Buffer.alloc(50_000))), 100);
    response.on('close', () => clearInterval(timer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  onTestFinished(() => void (vi.unstubAllEnvs(), server.close().closeAllConnections()));
  return hub;
}

describe.skipIf(!CHROMIUM)('the first run, in a browser', () => {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  async function start(models, options) {
    const engine = await connect({ library: temporaryFolder(), models });
    let stopped;
    const stop = () => (stopped ??= engine[Symbol.asyncDispose]());
    onTestFinished(stop);
    return { page: await openWindow(browser, engine.url, options), stop };
  }

  test('the download tells its size and time left, and can be retried and paused', async () => {
    const hub = await slowHub();
    const { page } = await start(temporaryFolder(), { colorScheme: 'dark' });
    await page.getByText(/downloaded once \(\d+ MB\)/).waitFor();
    await expectAccessible(page);
    await screenshot(page, 'welcome');

    await button(page, 'Choose a folder').click();
    await chooseFolder(page, await folderOf({ '1.jpg': 'dog' }));
    await page.getByText(/^\d+ of \d+ MB, .+ left$/).waitFor();
    await expectAccessible(page);
    await screenshot(page, 'download');

    hub.isDown = true;
    await page.getByRole('alert').getByText('Check the connection').waitFor();
    hub.isDown = false;
    await button(page, 'Try again').click();
    await page.getByRole('progressbar', { name: 'Downloading the model' }).waitFor();

    await button(page, 'Pause').click();
    await page.getByText('Paused').waitFor();
    await button(page, 'Resume').click();
    await page.getByRole('progressbar', { name: 'Downloading the model' }).waitFor();
  });

  test('a chosen folder fills the window and can be searched, and a lost engine is told of', async () => {
    const folder = await folderOf({ 'trip/1.jpg': 'dog', 'trip/2.jpg': 'pizza', 'other/3.jpg': 'tree' });
    const { page, stop } = await start(modelsFolder(), { expected: /status of 400|net::ERR_/ });
    await button(page, 'Choose a folder').click();
    await chooseFolder(page, join(folder, 'missing'));
    await page.getByRole('alert').getByText('It does not exist').waitFor();

    await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
    await page.keyboard.press('Enter');
    await button(page, 'trip').click();
    await eventually(() => page.getByRole('textbox', { name: 'Folder' }).inputValue()).toBe(join(folder, 'trip'));
    await expectAccessible(page);
    await button(page, 'Use this folder').click();
    await page.getByText('2 photos', { exact: true }).waitFor();
    await searchFor(page, 'a pizza', '2.jpg');
    await searchFor(page, 'a dog', '1.jpg');

    await stop();
    await page.getByRole('alert').getByText('hashlight serve').waitFor();
    expect(await page.getByRole('option', { name: '1.jpg' }).isVisible()).toBe(true);
  });
});
