// What it costs to keep a library up to date and to work on the whole of it, through the command line, at two sizes.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import sharp from 'sharp';
import { openLibrary } from '../src-main/library/library.ts';
import { loadPhoto, savePhoto } from '../src-main/library/photo-records.ts';
import { indices } from '../src-main/system/matrix.ts';
import { packageFile } from '../src-main/system/package-file.ts';
import { describeMachine, hashlight, median, run, runParts, scratch, secondsOf } from './harness.ts';
import { largeLibrary } from './large-library.ts';
import { serve } from './served.ts';

const SIZES = (process.env.BENCH_PHOTOS ?? '10000,100000').split(',').map(Number);
const [SMALL_FOLDERS, HUGE_FOLDERS] = [20, 25_000];
const ROUNDS = 5;

const picture = (side: number) =>
  sharp({ create: { width: side, height: side, channels: 3, background: 0, noise: { type: 'gaussian', sigma: 60 } } })
    .jpeg()
    .toBuffer();

interface Fixture {
  photos: number;
  library: string;
  root: string;
}

/** A copy of a large library, whose rows are given tiny files, so many to a folder. It is made once. */
async function withFiles(photos: number, perFolder = SMALL_FOLDERS): Promise<Fixture> {
  const library = scratch(`upkeep-${photos}-${perFolder}`);
  const [root, unfinished] = [`${library}-files`, `${library}-unfinished`];
  if (!existsSync(library)) {
    for (const old of [root, unfinished]) rmSync(old, { recursive: true, force: true });
    cpSync(await largeLibrary(photos), unfinished, { recursive: true });
    await giveFiles({ photos, library: unfinished, root }, perFolder);
    hashlight(unfinished, ['index', '--no-train']);
    renameSync(unfinished, library);
  }
  return { photos, library, root };
}

async function giveFiles({ photos, library, root }: Fixture, perFolder: number) {
  using opened = await openLibrary(library);
  const [{ catalogue }, jpeg] = [opened, await picture(8)];
  catalogue.transaction(() => {
    catalogue.run`UPDATE folders SET path = ${root}`;
    for (let id = 1; id <= photos; id++) {
      const number = Math.floor((id - 1) / perFolder);
      const folder = join(root, String(Math.floor(number / 100)), String(number));
      const path = join(folder, `DSC_${id}.JPG`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(path, jpeg);
      const { size: bytes, mtimeMs: modified, ctimeMs: changed, ino: inode } = statSync(path);
      savePhoto(catalogue, id, { ...loadPhoto(catalogue, id)!, path, bytes, modified, changed, inode });
    }
  });
}

/** Loaded into every process. The engine's is the last of the command's own to be started, and says what it has used. */
const USAGE_FILE = scratch('upkeep-usage.json');
const METER = `
  import { writeFileSync } from 'node:fs';
  if (process.argv[1].endsWith('main.js'))
    process.on('exit', () => writeFileSync(${JSON.stringify(USAGE_FILE)}, JSON.stringify(process.resourceUsage())));`;
const env = { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(METER)}` };
const commandOf = (library: string, args: string[]) => [
  packageFile('bin', 'hashlight.js'),
  '--library',
  library,
  ...args,
];

const rounded = (seconds: number) => Number(seconds.toFixed(2));
const enginePeak = () =>
  Math.round((JSON.parse(readFileSync(USAGE_FILE, 'utf8')) as NodeJS.ResourceUsage).maxRSS / 1024);

function measure({ library }: Pick<Fixture, 'library'>, args: string[], input = '') {
  const seconds = secondsOf(() => run(process.execPath, commandOf(library, args), { env, input }));
  return { seconds: rounded(seconds), "engine's peak, MB": enginePeak() };
}

async function atEachSize(title: string, job: (fixture: Fixture) => object | Promise<object>) {
  const rows = [];
  for (const photos of SIZES) rows.push({ photos, ...(await job(await withFiles(photos))) });
  console.log(title);
  console.table(rows);
}

/** Start-up is a whole `index` of a library that has one empty folder. */
async function rescan() {
  const empty = { library: scratch('upkeep-empty'), root: scratch('upkeep-empty-files') };
  mkdirSync(empty.root, { recursive: true });
  hashlight(empty.library, ['index', empty.root]);
  const rows = [];
  for (const perFolder of [SMALL_FOLDERS, HUGE_FOLDERS]) {
    const fixture = await withFiles(SIZES.at(-1)!, perFolder);
    const rounds = indices(ROUNDS).map(() => ({
      find: secondsOf(() => run('find', [fixture.root, '-printf', '%s %T@\\n'])),
      startUp: measure(empty, ['index']).seconds,
      index: measure(fixture, ['index']).seconds,
    }));
    const middle = (name: keyof (typeof rounds)[0]) => median(rounds.map((round) => round[name]));
    rows.push({
      files: fixture.photos,
      'a folder': perFolder,
      'find, s': rounded(middle('find')),
      'start-up, s': middle('startUp'),
      'index, s': middle('index'),
      'times find, beyond start-up': rounded((middle('index') - middle('startUp')) / middle('find')),
      "engine's peak, MB": enginePeak(),
    });
  }
  console.log('A rescan with nothing changed');
  console.table(rows);
}

/** Puts a picture that is new to the library into its first folder, and takes it out again afterwards. */
async function addPhoto({ library, root }: Fixture): Promise<Disposable> {
  const path = join(root, '0', '0', 'added.jpg');
  writeFileSync(path, await picture(640));
  return { [Symbol.dispose]: () => (rmSync(path), void hashlight(library, ['index'])) };
}

/** From the writing of the file to the end of the update. The watcher first waits 1.5 s for more to come. */
async function addWhileWatched(fixture: Fixture) {
  await using cleanUp = new AsyncDisposableStack();
  await using server = await serve(fixture.library);
  await server.atRest();
  await setTimeout(3_000);
  cleanUp.use(await addPhoto(fixture));
  const start = performance.now();
  await server.until(({ photos }) => photos > fixture.photos);
  await server.atRest();
  return { seconds: rounded((performance.now() - start) / 1000) };
}

function exportTo(name: string, fixture: Fixture, count: number) {
  const folder = scratch('upkeep-export');
  mkdirSync(folder, { recursive: true });
  using _cleanUp = { [Symbol.dispose]: () => rmSync(folder, { recursive: true }) };
  const paths = run('find', [fixture.root, '-type', 'f']).trim().split('\n').slice(0, count);
  return measure(fixture, ['export', join(folder, name), '-'], paths.join('\n'));
}

console.log(describeMachine());
await runParts({
  rescan,
  add: () =>
    atEachSize('Adding one photo with `index`', async (fixture) => {
      using _added = await addPhoto(fixture);
      return measure(fixture, ['index']);
    }),
  watch: () => atEachSize('Adding one photo while the engine watches', addWhileWatched),
  train: () => atEachSize('Training again', (fixture) => measure(fixture, ['train', '--backend', 'wasm'])),
  duplicates: () => atEachSize('Duplicates', (fixture) => measure(fixture, ['duplicates'])),
  themes: () => atEachSize('Themes', (fixture) => measure(fixture, ['themes'])),
  async export() {
    await atEachSize('Exporting 1,000 files', (fixture) => exportTo('files', fixture, 1_000));
    await atEachSize('Exporting a list of all photos', (fixture) => exportTo('list.csv', fixture, fixture.photos));
  },
});
