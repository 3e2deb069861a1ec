import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { serve } from '../support/command.ts';
import { draw, findProgram, folderOf, temporaryFolder } from '../support/files.ts';
import { eventually, screenshot, searchFor } from '../support/page.ts';

const MARKUP = 'A slice of <b>pizza</b>';

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

test('in a browser: choose a folder, find a photo from words, and words from a picture', async ({ skip }) => {
  const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');
  skip(!executablePath, 'Chromium is not on the PATH');
  const folder = await folderOf({
    'trip/1.jpg': 'dog',
    'trip/2.jpg': 'pizza',
    'trip/3.jpg': 'bicycle',
    'trip/4.jpg': 'rocket',
    'trip/broken.jpg': 'nothing',
    'trip/captions.csv': `image,caption\n1.jpg,Our dog\n2.jpg,${MARKUP}\n`,
  });
  await using server = await serve(temporaryFolder());
  await using browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url().includes(new URL(server.url).origin) || complaints.push(request.url()));
  await page.goto(server.url);

  await page.getByRole('button', { name: 'Choose a folder' }).waitFor();
  await screenshot(page, 'welcome');
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'trip' }).click();
  await eventually(() => page.getByRole('textbox', { name: 'Folder' }).inputValue()).toMatch(/trip$/);
  await screenshot(page, 'folder-picker');
  await page.getByRole('button', { name: 'Use this folder' }).click();
  await page.getByText(/Reading photos|Learning the codes/).waitFor();
  await page.getByText('4 photos · 2 captions').waitFor();

  await searchFor(page, 'a bike', '3.jpg');
  await searchFor(page, 'a dog', '1.jpg');
  await screenshot(page, 'search');
  await page.getByRole('button', { name: '1.jpg' }).click();
  await page.getByRole('dialog').getByText('Our dog').waitFor();
  await page.keyboard.press('Escape');

  await drop(page, 'lunch.jpg', await draw('pizza', { width: 300, height: 300 }));
  const captions = page.getByRole('list', { name: 'Closest captions' }).getByRole('listitem');
  await eventually(() => captions.allInnerTexts()).toEqual([MARKUP, 'Our dog']);
  await screenshot(page, 'describe');
  await page.getByRole('button', { name: 'pizza', exact: true }).click();
  await eventually(() => page.getByRole('searchbox').inputValue()).toBe('pizza');

  await page.getByRole('button', { name: '1 file with problems' }).click();
  await page.getByRole('dialog').getByText('It is not a JPEG').waitFor();
  await page.keyboard.press('Escape');
  expect(complaints).toEqual([]);

  await drop(page, 'notes.txt', Buffer.from('hello'));
  await page.getByRole('alert').getByText('Cannot describe notes.txt').waitFor();
  await server.kill();
  await page.getByRole('alert').getByText('engine is not running').waitFor();
});
