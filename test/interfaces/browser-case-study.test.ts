import { cpSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Jobs } from '../../src-main/engine/jobs.ts';
import { answer, clientAt, resultOf } from '../../src-main/server/client.ts';
import { connect } from '../../src-main/server/connection.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { indices } from '../../src-main/system/matrix.ts';
import { hashlight } from '../support/command.ts';
import { draw, temporaryFolder, write } from '../support/files.ts';
import { eventually, screenshot } from '../support/page.ts';
import { button, CHROMIUM, expectAccessible, goTo, launchBrowser, openWindow } from '../support/window.ts';

const SUBJECTS = indices(12).map((photo) => ['dog', 'pizza', 'bicycle'][photo % 3]);
const PAPER_QUERY = 'blue cloud mountain still british columbia hiking';
const QUICK = ['steps=40', 'headWidth=16', 'teacherWidth=8', 'imageNoise=1'].flatMap((setting) => ['--set', setting]);

/** It serves as a library's folder and as a data set. */
async function captionedFolder() {
  const folder = join(temporaryFolder(), 'drawings <b>');
  for (const [photo, subject] of SUBJECTS.entries()) {
    write(join(folder, `${subject}-${photo}.jpg`), await draw(subject, { width: 200 + 20 * photo }));
    write(join(folder, `${subject}-${photo}.txt`), `A drawing of a ${subject}, <b>number</b> ${photo}`);
  }
  const labels = SUBJECTS.map((subject, photo) => `${subject}-${photo}.jpg,${subject}`);
  write(join(folder, 'labels.csv'), ['image,labels', ...labels].join('\n'));
  return folder;
}

/** What a ranking shows of each result, with the number of its bits that are drawn as differing. */
const shown = (page, ranking) =>
  page.locator(`section[aria-label="${ranking}"][aria-busy=false] li`).evaluateAll((items) =>
    items.map((item) => ({
      name: item.querySelector('.picture').ariaLabel,
      distance: Number(/\d+/.exec(item.querySelector('strong').textContent)),
      drawn: item.querySelector('.differing').getAttribute('d').split('M').length - 1,
    })),
  );
const [HASH, EXACT] = ['By Hamming distance', 'Exact ranking'];
const namesIn = async (page, ranking) => (await shown(page, ranking)).map(({ name }) => name);
const result = (name, distance) => ({ name, distance, drawn: distance });

async function ask(page, text) {
  await page.getByRole('textbox', { name: 'Query' }).fill(text);
  await page.keyboard.press('Enter');
}

test("a job's loss curve stays short, and starts anew when training does", async () => {
  await using jobs = new Jobs();
  const job = jobs.start('train', async ({ report }) => {
    report({ stage: 'train', done: 1, total: 1_000, step: { loss: 999, device: 'one that fails' } });
    for (const done of indices(1_000).map((step) => step + 1))
      report({ stage: 'train', done, total: 1_000, step: { loss: done, device: 'wasm' } });
    report({ stage: 'codes', done: 0, total: 5 });
  });
  await jobs.follow(job.id, 10_000);
  const losses = indices(100).map((point) => 10 * point + 5.5);
  expect(job.curve).toEqual({ device: 'wasm', steps: 1_000, stride: 10, losses });
});

describe.skipIf(!CHROMIUM)('the case study, in a browser', () => {
  const library = temporaryFolder();
  const env = { HASHLIGHT_FEATURES: temporaryFolder() };
  let browser, engine, client, folder, run;

  beforeAll(async () => {
    Object.assign(process.env, env);
    [browser, engine, folder] = await Promise.all([
      launchBrowser(),
      connect({ library, models: modelsFolder() }),
      captionedFolder(),
    ]);
    client = clientAt(engine.url);
    const evaluation = [
      'evaluate',
      folder,
      '--method',
      'ucgkanh,adversarial',
      '--bits',
      '16,32',
      '--backend',
      'wasm',
      ...QUICK,
    ];
    const [{ rows }] = await Promise.all([
      hashlight(library, [...evaluation, '--query', 'a <b>pizza</b>', '--json'], { env }),
      resultOf(client, await answer(client.jobs.update.$post({ json: { folders: [folder], train: false } }))),
    ]);
    [{ run }] = rows;
  }, 300_000);
  afterAll(() => Promise.all([browser.close(), engine[Symbol.asyncDispose]()]));

  async function open(options) {
    const page = await openWindow(browser, engine.url, options);
    await goTo(page, 'Case study');
    return page;
  }

  async function openRun(options) {
    const page = await open(options);
    await page.getByRole('combobox', { name: 'What to study' }).selectOption(basename(run));
    await button(page, 'Report').waitFor();
    return page;
  }

  test('a length is trained on demand and kept, and ranks the library both ways as search and describe do', async () => {
    const page = await open();
    await page.getByRole('radio', { name: '16 bits (not trained yet)' }).check();
    await button(page, 'Train 16-bit codes').click();
    await button(page, 'Stop').click();
    await button(page, 'Train 16-bit codes').click();
    await page.getByText('On wasm, using the processor').waitFor();
    await page.getByRole('heading', { name: 'Trained 16-bit codes' }).waitFor();
    const { codes, hashing, job } = await answer(client.status.$get());
    expect([codes, hashing.method]).toEqual([[{ method: 'ucgkanh', bits: 16, active: false }], 'none']);
    const curve = page.getByRole('img', { name: /^Loss, from/ }).locator('polyline');
    expect(await curve.evaluate(({ points }) => points.length)).toBe(job.curve.steps);

    const distanceOf = (score) => Math.round(8 * (1 - score));
    async function searched(text) {
      const { results } = await answer(client.search.$post({ json: { text, rank: 'hash', bits: 16 } }));
      expect(results.length).toBe(12);
      return results.map(({ path, score }) => result(basename(path), distanceOf(score)));
    }
    await eventually(() => shown(page, HASH)).toEqual(await searched(PAPER_QUERY));
    await ask(page, 'a pizza');
    await eventually(() => shown(page, HASH)).toEqual(await searched('a pizza'));
    await eventually(async () => (await namesIn(page, EXACT)).slice(0, 4).join()).toMatch(/^(pizza-\d+\.jpg,?){4}$/);
    await page.getByText('12 of 12 are in both').waitFor();
    await expectAccessible(page);
    await screenshot(page, 'case-study');

    await page.getByRole('radio', { name: 'Image → text' }).check();
    await button(page.getByRole('list', { name: 'Pictures to ask with' }), 'bicycle-2.jpg').click();
    const [{ id }] = await answer(client.photos.at.$post({ json: { paths: [join(folder, 'bicycle-2.jpg')] } }));
    const { captions } = await answer(client.describe.$post({ json: { example: id, rank: 'hash', bits: 16 } }));
    expect(captions[0].text).toMatch(/<b>number<\/b>/);
    await eventually(() => shown(page, HASH)).toEqual(
      captions.map(({ text, score }) => result(text, distanceOf(score))),
    );

    const chooser = page.waitForEvent('filechooser');
    await button(page, 'Choose a picture').click();
    await (await chooser).setFiles({ name: 'new.jpg', mimeType: 'image/jpeg', buffer: await draw('dog') });
    await eventually(async () => (await namesIn(page, EXACT))[0]).toMatch(/a dog/);
    await expectAccessible(page);
    await page.getByRole('region', { name: EXACT }).getByRole('button').first().click();
    await page
      .getByRole('dialog')
      .getByText(/^dog-\d+\.jpg$/)
      .first()
      .waitFor();
  });

  test('codes from keywords are offered, and say how many keywords they need', async () => {
    const page = await open({ expected: /status of 400/ });
    await page.getByRole('radio', { name: 'Adversarial' }).check();
    await button(page, 'Train 64-bit codes').click();
    await page.getByRole('alert').getByText('To learn your keywords, Hashlight needs').waitFor();
  });

  test('a saved run is ranked both ways as the command line ranks it, and its report opens', async () => {
    const page = await openRun({ colorScheme: 'dark', expected: /status of 400/ });
    async function printed(...args) {
      const { rows } = await hashlight(library, ['case-study', run, '--json', ...args], { env });
      expect(rows[0].results.length).toBe(10);
      return rows[0].results.map(({ text, distance }) => result(text, distance));
    }
    await ask(page, 'a <b>pizza</b>');
    await eventually(() => shown(page, HASH)).toEqual(await printed('a <b>pizza</b>'));
    await eventually(async () => (await namesIn(page, EXACT))[0]).toMatch(/a pizza/);
    await eventually(() =>
      page
        .locator('li img')
        .first()
        .evaluate((image) => image.naturalWidth),
    ).toBeGreaterThan(0);
    await page.getByRole('radio', { name: 'Adversarial' }).check();
    await eventually(() => shown(page, HASH)).toEqual(await printed('a <b>pizza</b>', '--method', 'adversarial'));
    await page.getByText('32 bits, learnt from the labels').waitFor();
    await page.getByRole('radio', { name: 'UCGKANH' }).check();
    await ask(page, '#99');
    await page.getByRole('alert').getByText('from #1 to #2').waitFor();

    await page.getByRole('radio', { name: '16 bits' }).check();
    await page.getByRole('radio', { name: 'Image → text' }).check();
    await eventually(() => shown(page, EXACT)).toEqual(await printed('--pictures', '--bits', '16', '--rank', 'exact'));
    const first = page.getByRole('region', { name: EXACT }).getByRole('listitem').first();
    await first.getByRole('img', { name: 'Shares a label with the query' }).waitFor();
    await expectAccessible(page);
    await screenshot(page, 'case-study-run');

    await button(page, 'Report').click();
    const report = page.frameLocator('iframe');
    await eventually(() => report.getByRole('heading', { name: 'Case study: a <b>pizza</b>' }).count()).toBe(2);
    // The report's own styles and pictures are let in.
    const picture = report.locator('.photos img').first();
    expect(await picture.evaluate((image) => [image.naturalWidth > 0, getComputedStyle(image).objectFit])).toEqual([
      true,
      'cover',
    ]);
    await screenshot(page, 'case-study-report');
  });

  test('a report runs no script, and one is made for a run that has none', async () => {
    const report = join(run, 'report.html');
    write(report, '<h1>Plain</h1><script>document.querySelector("h1").textContent = "Ran"</script>');
    const page = await openRun({ expected: /Blocked script execution/ });
    await page.goto(`${engine.url}api/runs/${basename(run)}/report`);
    expect(await page.getByRole('heading').textContent()).toBe('Plain');

    rmSync(report);
    await page.reload();
    expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe('Hashing on drawings <b>');
  });

  test('a run outlasts its data set, and only the runs in the library are served', async () => {
    const study = (id, rank) =>
      answer(client.study.$post({ json: { run: id, method: 'ucgkanh', bits: 32, rank, query: { picture: 1 } } }));
    const before = await study(basename(run), 'hash');
    renameSync(folder, `${folder}-moved`);
    expect(await study(basename(run), 'hash')).toEqual(before);
    expect((await fetch(`${engine.url}api/runs/${basename(run)}/pictures/0`)).status).toBe(204);

    cpSync(run, join(library, 'elsewhere'), { recursive: true });
    write(join(library, 'evaluations', 'damaged', 'results.json'), '{');
    await expect(study('../elsewhere', 'hash')).rejects.toThrow('no longer in the library');
    expect((await answer(client.study.$get())).runs.map(({ id }) => id)).toEqual([basename(run)]);
  });
});
