import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findProgram } from './files.ts';
import { PATIENCE_MS, screenshot } from './page.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const CHROMIUM = findProgram('chromium', 'chromium-browser', 'google-chrome');

export const launchBrowser = () => chromium.launch({ executablePath: CHROMIUM });

/**
 * A page that fails its test on a console error, or on a request to anywhere but the engine. A browser also logs each
 * request that fails, so a test that means to be refused says so with `expected`.
 */
export async function openWindow(browser, url, { expected = /^$/, ...options } = {}) {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, permissions, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('request', (request) => request.url().includes(new URL(url).origin) || complaints.push(request.url()));
  onTestFinished(async ({ task }) => {
    if (task.result.state === 'fail') await screenshot(page, `failed-${task.id}`);
    const unexpected = complaints.filter((complaint) => !expected.test(complaint));
    await page.close();
    expect(unexpected).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Fails on any finding of axe's that is serious or critical. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export const tile = (page, name) => page.getByRole('option', { name });

/** What a screen reader calls each photo that is drawn, in order. */
export const tileNames = (page, selector = '') =>
  page.locator(`[role=option][data-index]${selector}`).evaluateAll((tiles) => tiles.map((each) => each.ariaLabel));

export const goTo = (page, name) =>
  page
    .getByRole('navigation')
    .getByRole('button', { name: new RegExp(`^${name}`) })
    .click();

/** Answers the dialog that asks for a line of text. */
export async function reply(page, text) {
  await page.locator('dialog').getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

export async function chooseFolder(page, folder) {
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await button(page, 'Use this folder').click();
}

/** `kind` is `drop` or `paste`. */
export const handOver = (page, kind, name, bytes) =>
  page.evaluate(
    ([kind, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(kind === 'drop' ? new DragEvent(kind, init) : new ClipboardEvent(kind, init));
    },
    [kind, name, [...bytes]],
  );
