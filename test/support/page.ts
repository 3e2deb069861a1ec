import { expect } from 'vitest';
import { packageFile } from '../../src-main/system/package-file.ts';

export const PATIENCE_MS = 90_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });

/** Screenshots are for people to look at. */
export const screenshot = (page, name) => page.screenshot({ path: packageFile('test-results', `${name}.png`) });

/** The name of the first photo in the grid, once its thumbnail has loaded. */
const firstPhoto = (page) =>
  page.evaluate(() => {
    const image = document.querySelector('[aria-label=Photos] img');
    return image?.naturalWidth > 0 && image.alt;
  });

export const searchBox = (page) => page.getByRole('combobox', { name: 'Search your photos' });

export async function searchFor(page, text, expected) {
  await searchBox(page).fill(text);
  await eventually(() => firstPhoto(page)).toBe(expected);
}
