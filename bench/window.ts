// The window in Chromium, on a library of 100,000 photos: scrolling, and the wait from a keystroke to results.
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { answer, resultOf } from '../src-main/server/client.ts';
import { flickr } from './flickr8k.ts';
import { describeMachine, median, runParts } from './harness.ts';
import { largeLibrary } from './large-library.ts';
import { serve } from './served.ts';

const PHOTOS = Number(process.env.BENCH_PHOTOS ?? 100_000);
const KEYSTROKE_MS = 120;
const SEARCHES = [
  'a dog on a beach',
  'children playing football',
  'a man climbing a rock',
  'snowboarder in the air',
  'a girl in a red dress',
  'crowd on a street',
  'kayak on a river',
  'a bicycle in 2019',
  'birds rating:4+',
  'two dogs -grass',
  'a boy on a swing',
  'sunset',
];

/** Times in a trace are in microseconds. `tdur` is how long the thread was on the processor. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** Scrolls for 300 frames, and finds the longest task of the page's thread meanwhile. */
async function scroll(page: Page, pixels?: number) {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  const seen = await page.evaluate<object>(`probes.scroll(300, ${pixels})`);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const threadOf = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const pageThreads = traceEvents.filter(({ args }) => args.name === 'CrRendererMain').map(threadOf);
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && pageThreads.includes(threadOf(event)));
  if (tasks.length === 0) throw new Error("The trace has no tasks of the page's thread.");
  const longest = (time: 'dur' | 'tdur') =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000);
  return { ...seen, longestTaskMs: longest('dur'), longestTaskProcessorMs: longest('tdur') };
}

async function typeSearches(page: Page, title: string) {
  const box = page.getByRole('combobox', { name: 'Search your photos' });
  const timings: { results: number; thumbnails: number }[] = [];
  for (const text of ['warming up the dog', ...SEARCHES]) {
    await box.fill('');
    await box.pressSequentially(text.slice(0, -1), { delay: KEYSTROKE_MS });
    await page.evaluate('void (window.timing = probes.timeKeystroke())');
    await page.keyboard.type(text.at(-1)!);
    timings.push(await page.evaluate('window.timing'));
  }
  const summary = (part: 'results' | 'thumbnails') => {
    const times = timings.slice(1).map((timing) => Math.round(timing[part]));
    return { medianMs: median(times), worstMs: Math.max(...times) };
  };
  console.log(title);
  console.table({ 'results painted': summary('results'), 'every thumbnail in view too': summary('thumbnails') });
}

await using server = await serve(await largeLibrary(PHOTOS));
const { client } = server;
await using browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.addInitScript({ path: fileURLToPath(new URL('../test/support/window-probes.js', import.meta.url)) });
await server.atRest();
console.log(`${PHOTOS.toLocaleString('en')} photos at 1440 × 900, Chromium ${browser.version()}, ${describeMachine()}`);

async function openLibrary() {
  await page.goto(server.url);
  await page.locator('[role=option] img').first().waitFor();
}

await runParts({
  async scrolling() {
    await openLibrary();
    console.table({
      'reading, 20 px a frame': await scroll(page, 20),
      'flinging, 200 px a frame': await scroll(page, 200),
      'scrubbing to the end': await scroll(page),
    });
  },

  async typing() {
    await openLibrary();
    await typeSearches(page, `From the last keystroke, typing a key every ${KEYSTROKE_MS} ms`);
  },

  async indexing() {
    await openLibrary();
    const folders = [flickr('images')];
    await client.jobs.update.$post({ json: { folders, train: false } });
    try {
      await server.until(({ photos }) => photos > PHOTOS);
      await typeSearches(page, 'The same, while photos are being indexed');
      const { job } = await answer(client.status.$get());
      if (job?.progress?.stage !== 'photos') throw new Error('Indexing ended before the typing did.');
    } finally {
      await client.jobs.pause.$post();
      await resultOf(client, await answer(client.jobs.remove.$post({ json: { folders } })));
    }
  },
});
