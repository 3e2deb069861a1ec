import { existsSync, readdirSync, readFileSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { answer, clientAt, resultOf } from '../../src-main/server/client.ts';
import { connect } from '../../src-main/server/connection.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { draw, folderOf, temporaryFolder, write } from '../support/files.ts';
import { eventually, screenshot, searchBox, searchFor } from '../support/page.ts';
import {
  button,
  chooseFolder,
  CHROMIUM,
  expectAccessible,
  goTo,
  handOver,
  launchBrowser,
  openWindow,
  reply,
  tile,
  tileNames,
} from '../support/window.ts';

const MARKUP = 'A slice of <b>pizza</b>';
const REFUSED = /status of 400/;
const TREES = 240;

async function shoot(path, subject, taken, size) {
  const exif = { IFD0: { Make: 'Canon', Model: 'Canon EOS R5' }, IFD2: { DateTimeOriginal: `${taken} 12:00:00` } };
  write(
    path,
    await sharp(await draw(subject, size))
      .withExif(exif)
      .toBuffer(),
  );
}

/** Newest first: dog, pizza, bicycle, rocket, a guitar that is offline, and twenty years of one tree. */
async function makeLibrary(client) {
  const home = await folderOf({
    'trip/broken.jpg': 'nothing',
    'trip/captions.csv': `image,caption\ndog.jpg,Our dog\npizza.jpg,${MARKUP}\n`,
  });
  await shoot(join(home, 'trip/dog.jpg'), 'dog', '2021:07:04', { width: 2400, height: 1800 });
  await shoot(join(home, 'trip/pizza.jpg'), 'pizza', '2021:07:03');
  await shoot(join(home, 'trip/bicycle.jpg'), 'bicycle', '2019:05:02');
  await shoot(join(home, 'trip/rocket.jpg'), 'rocket', '2019:05:01', { width: 240, height: 320 });
  const tree = await draw('tree');
  for (let index = 0; index < TREES; index++) {
    const day = new Date(Date.UTC(2015 - Math.floor(index / 12), 5, 20 - (index % 12)));
    utimesSync(write(join(home, `trees/tree-${index}.jpg`), tree), day, day);
  }
  const drive = join(temporaryFolder(), 'drive');
  await shoot(join(drive, 'guitar.jpg'), 'guitar', '2018:01:01');

  const index = async (folders) =>
    resultOf(client, await answer(client.jobs.update.$post({ json: { folders, train: false } })));
  await index([home, drive]);
  renameSync(drive, `${drive}-unplugged`);
  await index([]);
  return home;
}

async function downloadOf(page, click) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFileSync(await download.path());
}

describe.skipIf(!CHROMIUM)('the window, in a browser', () => {
  let browser, engine, client, home;

  beforeAll(async () => {
    engine = await connect({ library: temporaryFolder(), models: modelsFolder() });
    client = clientAt(engine.url);
    [browser, home] = await Promise.all([launchBrowser(), makeLibrary(client)]);
  });
  afterAll(() => Promise.all([browser.close(), engine[Symbol.asyncDispose]()]));

  async function open(options) {
    const page = await openWindow(browser, engine.url, options);
    await tile(page, 'dog.jpg').waitFor();
    return page;
  }

  const heading = (page, name) => page.getByRole('heading', { name, level: 1 }).waitFor();
  const menu = (page, name) => page.getByRole('menuitem', { name }).click();
  const idOf = async (name) => (await answer(client.photos.at.$post({ json: { paths: [join(home, name)] } })))[0].id;
  const ownWords = (id) => eventually(async () => (await answer(client.photos[':id'].$get({ param: { id } }))).own);
  const selected = (page) => eventually(() => tileNames(page, '[aria-selected=true]'));

  test('the library draws only what is in view, and keeps its place', async () => {
    const page = await open();
    expect((await tileNames(page)).slice(0, 5)).toEqual([
      'dog.jpg',
      'pizza.jpg',
      'bicycle.jpg',
      'rocket.jpg',
      'guitar.jpg, offline',
    ]);
    expect((await tileNames(page)).length).toBeLessThan(TREES / 4);
    await expectAccessible(page);
    await tile(page, /^tree-0.jpg, in a stack of \d+\+$/).waitFor();
    await screenshot(page, 'library');

    const timeline = page.getByRole('scrollbar', { name: 'Timeline' });
    const mark = await timeline.getByText('2005', { exact: true }).boundingBox();
    await page.mouse.click(mark.x + 5, mark.y + 2);
    await eventually(() => timeline.getAttribute('aria-valuetext')).toBe('June 2005');
    await tile(page, 'tree-125.jpg').waitFor();
    expect(await tile(page, 'dog.jpg').count()).toBe(0);

    await tile(page, `tree-125.jpg, in a stack of ${TREES}`).click({ modifiers: ['ControlOrMeta'] });
    await page.keyboard.press('s');
    await page.getByText(`${TREES} selected`).waitFor();
    await page.keyboard.press('Escape');

    const width = async () => (await tile(page, 'tree-125.jpg').boundingBox()).width;
    const before = await width();
    await page.getByRole('slider', { name: 'Thumbnail size' }).fill('1');
    await eventually(width).toBeLessThan(before);
    expect(await timeline.getAttribute('aria-valuetext')).toBe('June 2005');

    await page.getByRole('button', { name: /^Folders in/ }).click();
    await goTo(page, 'trip');
    await eventually(() => tileNames(page)).toEqual(['dog.jpg', 'pizza.jpg', 'bicycle.jpg', 'rocket.jpg']);
    await button(page, 'Back').click();
    await eventually(() => timeline.getAttribute('aria-valuetext')).toBe('June 2005');
  });

  test('skipped files, duplicates and themes each have their view', async () => {
    const page = await open({ colorScheme: 'dark' });
    await goTo(page, 'Skipped files');
    await page.getByText('It is not a picture').waitFor();
    await page.getByText(join(home, 'trip', 'broken.jpg')).waitFor();
    await expectAccessible(page);

    await client.words.$post({ json: { photoIds: [await idOf('trees/tree-7.jpg')], add: { keywords: ['oak'] } } });
    await goTo(page, 'Duplicates');
    await page.getByText(/^1 group/).waitFor();
    expect(await page.getByRole('option').first().getAttribute('aria-setsize')).toBe(String(TREES));
    const tagged = () =>
      eventually(async () => (await tileNames(page, '[aria-label$=tagged]')).map((name) => name.split(',')[0]).sort());
    await tagged().toEqual(['tree-7.jpg']);
    const second = (await tileNames(page))[1].split(',')[0];
    await page.getByRole('option').nth(1).click({ button: 'right' });
    await menu(page, 'Add to a collection');
    await reply(page, 'Oaks');
    await tagged().toEqual([second, 'tree-7.jpg'].sort());
    await client.collections.$delete({ json: { name: 'Oaks' } });
    await expectAccessible(page);
    await screenshot(page, 'duplicates');

    await goTo(page, 'Themes');
    const [{ id, name }] = await answer(client.themes.$get());
    await page.getByRole('list', { name: 'Themes' }).getByText(name, { exact: true }).waitFor();
    await expectAccessible(page);
    await page.getByRole('list', { name: 'Themes' }).getByRole('button').first().click();
    await heading(page, name);
    const { ids } = await answer(client.themes[':id'].$get({ param: { id } }));
    expect(await page.getByRole('option').first().getAttribute('aria-setsize')).toBe(String(ids.length));
  });

  test('a late answer never replaces a newer one', async () => {
    const page = await open();
    const [asked, released, delivered] = [0, 1, 2].map(() => Promise.withResolvers());
    await page.route('**/api/search', async (route) => {
      if (route.request().postDataJSON().text !== 'a dog') return route.continue();
      const response = await route.fetch();
      asked.resolve();
      await released.promise;
      await route.fulfill({ response }).finally(delivered.resolve);
    });
    await searchBox(page).fill('a dog');
    await asked.promise;
    await searchFor(page, 'a rocket', 'rocket.jpg');
    released.resolve();
    await delivered.promise;
    await page.evaluate(() => fetch('api/alive').then(() => new Promise(requestAnimationFrame)));
    expect((await tileNames(page))[0]).toBe('rocket.jpg');
  });

  test('filters are chips to edit and remove, and every step can be gone back to', async () => {
    const page = await open({ expected: REFUSED });
    const text = () => eventually(() => searchBox(page).inputValue());
    await searchBox(page).pressSequentially('in 2019');
    await page.keyboard.press('Enter');
    await button(page, 'Taken in 2019').waitFor();
    await eventually(() => tileNames(page)).toEqual(['bicycle.jpg', 'rocket.jpg']);
    await expectAccessible(page);

    await button(page, 'Taken in 2019').click();
    await page.getByRole('textbox', { name: /^Edit/ }).fill('in 2021');
    await page.keyboard.press('Enter');
    await eventually(() => tileNames(page)).toEqual(['dog.jpg', 'pizza.jpg']);
    await page.getByRole('button', { name: /as plain words/ }).click();
    await button(page, 'Taken in 2021').waitFor({ state: 'detached' });

    await page.goBack();
    await button(page, 'Taken in 2021').waitFor();
    await button(page, 'Back').click();
    await text().toBe('in 2019');
    await button(page, 'Back').click();
    await heading(page, 'All photos');
    await button(page, 'Forward').click();
    await text().toBe('in 2019');

    await button(page, 'Filter').click();
    await menu(page, 'Orientation');
    await reply(page, 'portrait');
    await eventually(() => tileNames(page)).toEqual(['rocket.jpg']);
    await button(page, 'Remove Taken in 2019').click();
    await text().toBe('orientation:portrait');

    await searchBox(page).fill('dog without grass');
    await button(page, 'Read “without grass” as plain words').click();
    await button(page, 'Without grass').waitFor({ state: 'detached' });
    await button(page, 'Save this search').click();
    await reply(page, 'Plain');
    await button(page, 'Plain').waitFor();
    await searchBox(page).fill('dog -grass');
    await button(page, 'Without grass').waitFor();
    expect(await page.getByRole('button', { name: /as plain words/ }).count()).toBe(0);
    await goTo(page, 'All photos');
    const asked = page.waitForRequest((request) => request.postData()?.includes('dog without grass'));
    await goTo(page, 'Plain');
    expect((await asked).postDataJSON().literal).toEqual(['without grass']);

    await searchBox(page).fill('rating:many');
    await page.getByRole('alert').getByText('rating').waitFor();
  });

  test('stacks open, weaker matches wait behind a click, and searches are suggested and saved', async () => {
    const page = await open({ colorScheme: 'dark' });
    await searchBox(page).fill('a green tree');
    await page.keyboard.press('Enter');
    await eventually(() => tileNames(page)).toEqual([expect.stringMatching(`, stack of ${TREES}$`)]);
    await page.getByTitle('Open the stack').click();
    await eventually(() => page.getByRole('option').first().getAttribute('aria-setsize')).toBe(String(TREES));
    await page.keyboard.press('s');
    await button(page, 'Show weaker matches').click();
    await page.getByText('Weaker matches', { exact: true }).waitFor();
    expect(await tileNames(page)).toHaveLength(6);

    await button(page, 'Save this search').click();
    await reply(page, 'Woods');
    await button(page, 'Woods').waitFor();
    await searchBox(page).fill('a gre');
    await tile(page, 'a green tree').waitFor();
    await expectAccessible(page);
    await screenshot(page, 'search');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    expect(await searchBox(page).inputValue()).toBe('a green tree');

    await goTo(page, 'All photos');
    await goTo(page, 'Woods');
    expect(await searchBox(page).inputValue()).toBe('a green tree');
    await button(page, 'Actions for Woods').click();
    await menu(page, 'Delete');
    await button(page, 'Woods').waitFor({ state: 'detached' });
  });

  test('a long list of results grows as it is walked through, and selecting all takes in the rest', async () => {
    const page = await open();
    const results = () => eventually(() => page.getByRole('option').last().getAttribute('aria-setsize'));
    await searchBox(page).fill('folder:trees');
    await page.getByText('60+ matches').waitFor();
    await tile(page, 'tree-0.jpg').click();
    await page.keyboard.press('End');
    await page.getByText(`60 of ${TREES}`).waitFor();
    await page.keyboard.press('Escape');

    const asked = [];
    page.on('request', (request) => request.url().endsWith('/search') && asked.push(request.postDataJSON().top));
    await searchBox(page).fill('type:jpeg');
    await results().toBe('60');
    await page.getByRole('listbox', { name: 'Photos' }).press('Control+a');
    await page.getByText(`${TREES + 5} selected`).waitFor();
    expect(asked).not.toContain(4 * 60);
  });

  test('a picture that is dropped, pasted or picked gets captions, keywords and similar photos', async () => {
    const page = await open({ expected: REFUSED });
    const picture = (subject) => draw(subject, { width: 300, height: 300 });
    const captions = page.getByRole('list', { name: 'Closest captions' }).getByRole('listitem');
    const closest = () => eventually(async () => [(await captions.allInnerTexts())[0], (await tileNames(page))[0]]);

    await handOver(page, 'drop', 'lunch.jpg', await picture('pizza'));
    await closest().toEqual([MARKUP, 'pizza.jpg']);
    await expectAccessible(page);
    await screenshot(page, 'describe');
    await handOver(page, 'paste', 'image.png', await picture('dog'));
    await closest().toEqual(['Our dog', 'dog.jpg']);

    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose another').click()]);
    await chooser.setFiles({ name: 'slice.jpg', mimeType: 'image/jpeg', buffer: await picture('pizza') });
    await button(page, 'pizza').click();
    await eventually(() => searchBox(page).inputValue()).toBe('pizza');

    await handOver(page, 'drop', 'notes.txt', Buffer.from('hello'));
    await page.getByRole('alert').getByText('This picture cannot be described').waitFor();
  });

  test('a suggested keyword that is accepted finds its photo', async () => {
    const page = await open();
    await tile(page, 'bicycle.jpg').click({ button: 'right' });
    await expectAccessible(page);
    await menu(page, 'Describe');
    await button(page, 'Accept bicycle').click();
    await button(page, 'Remove the keyword bicycle').waitFor();
    await searchBox(page).fill('keyword:bicycle');
    await eventually(() => tileNames(page)).toEqual(['bicycle.jpg']);
    await tile(page, 'bicycle.jpg').click({ button: 'right' });
    await menu(page, 'Remove keywords');
    await reply(page, 'Bicycle');
    await page.getByText('Nothing found').waitFor();
  });

  test('the viewer zooms, pans, copies, and has the next photo ready', async () => {
    const page = await open();
    await tile(page, 'dog.jpg').click();
    const viewer = page.getByRole('dialog', { name: 'Viewer' });
    for (const fact of ['Our dog', 'Canon EOS R5', '4 July 2021', '2400 × 1800'])
      await viewer.getByText(fact).waitFor();
    await expectAccessible(page);
    await screenshot(page, 'viewer');

    const place = () => viewer.getByRole('img', { name: 'dog.jpg' }).boundingBox();
    const loaded = () =>
      viewer.locator('img[src*=preview]:not([hidden])').evaluateAll((all) => all.map((image) => image.naturalWidth));
    await eventually(loaded).toEqual([1200, 320, 320]);
    await page.keyboard.press('z');
    await eventually(async () => Math.round((await place()).width)).toBe(2400);
    await eventually(loaded).toContain(2400);
    const { x } = await place();
    await page.mouse.move(400, 400);
    await page.mouse.down();
    await page.mouse.move(500, 400);
    await page.mouse.up();
    expect((await place()).x).toBeCloseTo(x + 100, 0);

    await page.keyboard.press('ArrowRight');
    expect(await viewer.locator('img[src*=preview]:visible').count()).toBe(1);
    await viewer.getByText(MARKUP).waitFor();
    await page.keyboard.press('Control+c');
    await page.getByText('Copied the picture').waitFor();
    expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);

    await page.keyboard.press('Escape');
    await eventually(() => page.evaluate(() => document.activeElement.role)).toBe('listbox');
    await page.keyboard.press('Enter');
    await viewer.getByText(`2 of ${TREES + 5}`).waitFor();
    await button(viewer, 'More like this').click();
    await page.getByRole('list', { name: 'Filters' }).getByText('Like this').waitFor();
    expect(await viewer.count()).toBe(0);

    await page.getByRole('option').first().click();
    await viewer.getByTitle('Photos in this folder').click();
    await heading(page, 'trip');
  });

  test('a caption and keywords are edited in the viewer, and written to a sidecar when asked', async () => {
    const page = await open({ colorScheme: 'dark' });
    const id = await idOf('trip/rocket.jpg');
    const own = () => ownWords(id);
    await tile(page, 'rocket.jpg').click();
    await page.getByRole('textbox', { name: 'Caption' }).fill('Lift off');
    await page.getByRole('textbox', { name: 'Add keywords' }).fill('space, <i>toy</i>');
    await page.keyboard.press('Enter');
    await button(page, 'Remove the keyword space').click();
    await own().toEqual({ captions: ['Lift off'], keywords: ['<i>toy</i>'] });
    await page.getByRole('textbox', { name: 'Caption' }).fill('Launch day');
    await button(page, 'Next photo').click();
    await own().toEqual({ captions: ['Launch day'], keywords: ['<i>toy</i>'] });
    await page.getByText('This photo is offline').waitFor();

    await button(page, 'Previous photo').click();
    await page.keyboard.press('Control+e');
    await page.getByRole('radio', { name: 'XMP sidecars' }).check();
    await expectAccessible(page);
    await button(page, 'Continue').click();
    await page.getByRole('list', { name: 'Changes' }).getByText('“Launch day”, <i>toy</i>').waitFor();
    const sidecars = () => readdirSync(join(home, 'trip')).filter((name) => name.endsWith('.xmp'));
    expect(sidecars()).toEqual([]);
    await button(page, 'Write 1 sidecar').click();
    await page.getByText('Wrote 1 sidecar').waitFor();
    expect(readFileSync(join(home, 'trip', sidecars()[0]), 'utf8')).toContain('Launch day');
  });

  test('typed words outlast a late answer, a failed save and a viewer that closes', async () => {
    const page = await open({ expected: /ERR_FAILED/ });
    const id = await idOf('trip/dog.jpg');
    const [caption, keywords] = ['Caption', 'Add keywords'].map((name) => page.getByRole('textbox', { name }));
    const released = Promise.withResolvers();
    await page.route('**/api/words', (route) => released.promise.then(() => route.continue()), { times: 1 });
    await tile(page, 'dog.jpg').click();
    await keywords.fill('Pet');
    await caption.fill('Rex');
    await caption.press('Enter');
    await page.keyboard.type(' at');
    released.resolve();
    await button(page, 'Remove the keyword Pet').waitFor();
    await page.keyboard.type(' home');
    await ownWords(id).toEqual({ captions: ['Rex at home'], keywords: ['Pet'] });
    expect(await caption.inputValue()).toBe('Rex at home');

    await page.route('**/api/words', (route) => route.abort(), { times: 1 });
    await caption.fill('Rex asleep');
    await button(page, 'Next photo').click();
    await button(page, 'Try again').click();
    await ownWords(id).toEqual({ captions: ['Rex asleep'], keywords: ['Pet'] });

    await button(page, 'Previous photo').click();
    await button(page, 'Remove the keyword Pet').evaluate((cross) => (cross.click(), cross.click()));
    await keywords.fill('terrier');
    await page.keyboard.press('Control+f');
    await ownWords(id).toEqual({ captions: ['Rex asleep'], keywords: ['terrier'] });
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('photos are selected and collected from the keyboard alone', async () => {
    const page = await open();
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Escape', 'Control+a');
    await page.getByText(`${TREES + 5} selected`).waitFor();
    await press(
      'Escape',
      'Space',
      'ArrowRight',
      'ArrowRight',
      'Shift+ArrowRight',
      'Shift+ArrowRight',
      'Shift+ArrowLeft',
    );
    await selected(page).toEqual(['dog.jpg', 'bicycle.jpg', 'rocket.jpg']);
    await press('b');
    await expectAccessible(page);
    await page.keyboard.type('Best <of> 2021');
    await press('Enter');
    await page.getByText('Added 3 photos').waitFor();
    await press('Escape', 'End');
    await tile(page, `tree-${TREES - 1}.jpg`).waitFor();
    await selected(page).toEqual([]);

    await goTo(page, 'Best <of> 2021');
    await eventually(() => tileNames(page)).toEqual(['dog.jpg', 'bicycle.jpg', 'rocket.jpg']);
    await page.getByRole('listbox', { name: 'Photos' }).focus();
    await press('Shift+F10', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
    await eventually(() => tileNames(page)).toEqual(['bicycle.jpg', 'rocket.jpg']);

    await button(page, 'Collection actions').click();
    await menu(page, 'Rename');
    await reply(page, 'Wheels');
    await heading(page, 'Wheels');
    await button(page, 'Collection actions').click();
    await menu(page, 'Delete');
    await button(page, 'Delete').click();
    await heading(page, 'All photos');
    expect(await answer(client.collections.$get())).toEqual([]);
  });

  test('a selection is exported as files or as a list, and what is left out is named', async () => {
    const page = await open();
    await tile(page, 'bicycle.jpg').click({ modifiers: ['ControlOrMeta'] });
    await tile(page, 'guitar.jpg').click({ modifiers: ['Shift'] });
    await tile(page, 'rocket.jpg').click();
    await selected(page).toEqual(['bicycle.jpg', 'guitar.jpg, offline']);

    const target = temporaryFolder();
    await button(page, 'Export').click();
    await button(page, 'Continue').click();
    await chooseFolder(page, target);
    await page.getByRole('dialog', { name: '1 photo had to be left out' }).getByText('It is offline.').waitFor();
    expect(readdirSync(target)).toEqual(['bicycle.jpg']);
    await page.keyboard.press('Escape');

    await button(page, 'Export').click();
    await page.getByRole('radio', { name: 'CSV' }).check();
    const list = await downloadOf(page, () => button(page, 'Continue').click());
    expect(list.toString()).toMatch(/^\uFEFFpath.*bicycle\.jpg.*guitar\.jpg/s);
  });

  test('the folder picker keeps a typed path, however late the engine answers', async () => {
    const page = await open();
    await goTo(page, 'Settings');
    await button(page, 'Add a folder…').click();
    await button(page, 'Up one folder').waitFor();
    const released = Promise.withResolvers();
    await page.route('**/api/folders?*', (route) => released.promise.then(() => route.continue()));
    const field = page.getByRole('textbox', { name: 'Folder' });
    await field.fill(home);
    await field.press('Enter');
    await field.press('Enter');
    released.resolve();
    await button(page.getByRole('dialog'), 'trees').waitFor();
    expect(await field.inputValue()).toBe(home);
  });

  // It comes last, since it takes photos out of the library.
  test('settings are kept, a backup is restored, and folders are excluded and removed', async () => {
    await client.searches.$post({ json: { name: 'Pets', text: 'a dog' } });
    const page = await open({ viewport: { width: 900, height: 600 } });
    await goTo(page, 'Settings');
    await page.getByText(/KB thumbnails/).waitFor();
    await page.getByRole('slider', { name: 'Share of the processor' }).fill('50');
    await page.getByRole('combobox', { name: 'Compute device' }).selectOption('wasm');
    await eventually(() => answer(client.settings.$post({ json: {} }))).toMatchObject({
      processor: 50,
      backend: 'wasm',
    });
    await expectAccessible(page);
    await screenshot(page, 'settings');
    await page.getByRole('button', { name: 'Learn keywords' }).click();
    await page.getByText(/To learn your keywords, Hashlight needs/).waitFor();

    const buffer = await downloadOf(page, () => button(page, 'Back up…').click());
    await client.searches.$delete({ json: { name: 'Pets' } });
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Restore…').click()]);
    await chooser.setFiles({ name: 'backup.json', mimeType: 'application/json', buffer });
    await page.getByText('Restored your work').waitFor();
    expect(await answer(client.searches.$get())).toContainEqual({ name: 'Pets', text: 'a dog', literal: [] });

    await button(page, 'Add an exclusion…').click();
    await reply(page, 'tree-*');
    await page.getByText(/^5 photos and/).waitFor();
    await button(page, `Remove ${home}`).click();
    await button(page, 'Remove').click();
    await page.getByText(/^1 photo and/).waitFor();
    expect(existsSync(join(home, 'trees', 'tree-0.jpg'))).toBe(true);
  });
});
