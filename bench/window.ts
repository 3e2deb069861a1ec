// The window in Chromium, on a library of 100,000 photos: scrolling, and the wait from a keystroke to results.
/// <reference lib="dom" />
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, renameSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { isUnfinished } from '../src-main/engine/jobs.ts';
import { answer, type Client, clientAt, resultOf, type Status } from '../src-main/server/client.ts';
import { packageFile } from '../src-main/system/package-file.ts';
import { flickr } from './flickr8k.ts';
import { describeMachine, median, runParts, scratch } from './harness.ts';
import { makeLargeLibrary } from './large-library.ts';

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

async function serveLibrary() {
  const library = scratch(`window-${PHOTOS}`);
  if (!existsSync(library)) {
    await makeLargeLibrary(`${library}-unfinished`, PHOTOS);
    renameSync(`${library}-unfinished`, library);
  }
  const child = spawn(process.execPath, [
    packageFile('src-main', 'cli', 'main.ts'),
    '--library',
    library,
    'serve',
    '--json',
  ]);
  child.stderr.pipe(process.stderr);
  const [line] = (await once(createInterface(child.stdout), 'line')) as [string];
  return { ...(JSON.parse(line) as { url: string }), [Symbol.dispose]: () => void child.kill() };
}

async function until(client: Client, isSo: (status: Status) => boolean) {
  for (let status; !isSo((status = await answer(client.status.$get()))); await setTimeout(250)) {
    if (status.job?.error) throw new Error(status.job.error);
  }
}

/** Runs in the page: moves the grid by so many pixels in each of so many frames. */
async function scrollGrid({ pixels, frames }: { pixels: number | 'all'; frames: number }) {
  const scroller = document.querySelector('[role=listbox][aria-label=Photos]')!.parentElement!;
  const tasks: number[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration)));
  observer.observe({ type: 'longtask' });
  let elements = 0;
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    scroller.scrollTop += pixels === 'all' ? scroller.scrollHeight / frames : pixels;
    await new Promise(requestAnimationFrame);
    elements = Math.max(elements, document.getElementsByTagName('*').length);
  }
  const framesPerSecond = Math.round((1000 * frames) / (performance.now() - start));
  tasks.push(...observer.takeRecords().map(({ duration }) => duration));
  observer.disconnect();
  return {
    framesPerSecond,
    tasksOver50ms: tasks.length,
    longestOfThoseMs: Math.max(0, ...tasks),
    mostElements: elements,
  };
}

/** Runs in the page: times the next keystroke until its results, and then all the thumbnails in view, are painted. */
function timeNextKeystroke() {
  const painted = () =>
    new Promise<number>((resolve) => requestAnimationFrame(() => window.setTimeout(() => resolve(performance.now()))));
  async function whenPainted(isReady: () => boolean) {
    for (;;) {
      const [wasReady, time] = await Promise.all([
        new Promise((resolve) => requestAnimationFrame(() => resolve(isReady()))),
        painted(),
      ]);
      if (wasReady) return time;
    }
  }
  const hasLoaded = (image: HTMLImageElement) => image.complete || image.getBoundingClientRect().top > innerHeight;
  const timing = (async () => {
    const pressed = new Promise<Event>((resolve) => addEventListener('keydown', resolve, { once: true }));
    await new Promise((resolve) => addEventListener('input', resolve, { once: true }));
    const { timeStamp } = await pressed;
    const results = await whenPainted(() => document.querySelector('[aria-busy=false] [role=option]') !== null);
    const areLoaded = () => [...document.images].every(hasLoaded);
    const thumbnails = areLoaded() ? results : await whenPainted(areLoaded);
    return { results: results - timeStamp, thumbnails: thumbnails - timeStamp };
  })();
  return { timing };
}

async function typeSearches(page: Page, title: string) {
  const box = page.getByRole('combobox', { name: 'Search your photos' });
  const timings = [];
  for (const text of ['warming up the dog', ...SEARCHES]) {
    await box.fill('');
    await box.pressSequentially(text.slice(0, -1), { delay: KEYSTROKE_MS });
    const watcher = await page.evaluateHandle(timeNextKeystroke);
    await page.keyboard.type(text.at(-1)!);
    timings.push(await watcher.evaluate(({ timing }) => timing));
  }
  const summary = (part: 'results' | 'thumbnails') => {
    const times = timings.slice(1).map((timing) => Math.round(timing[part]));
    return { medianMs: median(times), worstMs: Math.max(...times) };
  };
  console.log(title);
  console.table({ 'results painted': summary('results'), 'every thumbnail in view too': summary('thumbnails') });
}

using server = await serveLibrary();
const client = clientAt(server.url);
await using browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await until(client, ({ job }) => !job || !isUnfinished(job));
console.log(`${PHOTOS.toLocaleString('en')} photos at 1440 × 900, Chromium ${browser.version()}, ${describeMachine()}`);

async function openLibrary() {
  await page.goto(server.url);
  await page.locator('[role=option] img').first().waitFor();
}

await runParts({
  async scrolling() {
    await openLibrary();
    console.table({
      'reading, 20 px a frame': await page.evaluate(scrollGrid, { pixels: 20, frames: 300 }),
      'flinging, 200 px a frame': await page.evaluate(scrollGrid, { pixels: 200, frames: 300 }),
      'scrubbing to the end': await page.evaluate(scrollGrid, { pixels: 'all' as const, frames: 300 }),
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
      await until(client, ({ photos }) => photos > PHOTOS);
      await typeSearches(page, 'The same, while photos are being indexed');
      const { job } = await answer(client.status.$get());
      if (job?.progress?.stage !== 'photos') throw new Error('Indexing ended before the typing did.');
    } finally {
      await client.jobs.pause.$post();
      await resultOf(client, await answer(client.jobs.remove.$post({ json: { folders } })));
    }
  },
});
