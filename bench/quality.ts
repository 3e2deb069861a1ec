// The encoder against PyTorch; then search on Flickr8k, through the command line. Name parts to run only those.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { Encoder } from '../src-main/encoders/encoder.ts';
import { modelFolderIn } from '../src-main/encoders/model-folder.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { dot, mean } from '../src-main/system/matrix.ts';
import { Random } from '../src-main/system/random.ts';
import { scenes } from './ade20k.ts';
import { flickr, layOut, masterLibrary, PHOTO_FOLDER, splits } from './flickr8k.ts';
import { describeMachine, hashlight, median, percent, runParts, scratch, shared } from './harness.ts';

interface Answer {
  ms?: number;
  reranked: number;
  results?: { path: string; weak: boolean; stack: string[] }[];
  captions?: { text: string }[];
}

type Caption = Record<'image' | 'caption', string>;

const allPhotos = splits.map(({ image }) => image);
const testPhotos = splits.filter(({ split }) => split === 'test').map(({ image }) => image);
const isTest = new Set(testPhotos);
const captions = parse<Caption>(readFileSync(flickr('captions.csv')), { columns: true, trim: true });
const testCaptions = captions.filter(({ image }) => isTest.has(image));
const trainCaptions = captions.filter(({ image }) => !isTest.has(image));
const library = scratch('library');

/** A library of just these photos and captions. It starts as a copy of the master, to embed nothing twice. */
function index(photos: string[], rows: Caption[], { train = false } = {}) {
  rmSync(library, { recursive: true, force: true });
  cpSync(masterLibrary(), library, { recursive: true });
  layOut(photos);
  if (rows.length > 0) writeFileSync(join(PHOTO_FOLDER, 'captions.csv'), stringify(rows, { header: true }));
  const [status] = hashlight<{ photos: number; captions: number }>(library, ['index', '--no-train']);
  if (train) hashlight(library, ['train', '--backend', 'wasm']);
  console.log(`\n${status!.photos} photos, ${status!.captions} captions`);
}

const search = (texts: string[], ...options: string[]) =>
  hashlight<Answer>(library, ['search', '-', ...options], texts.join('\n'));
const describe = (paths: string[], ...options: string[]) =>
  hashlight<Answer>(library, ['describe', ...paths, ...options]);
const itemsOf = ({ results, captions }: Answer) =>
  results?.map(({ path }) => basename(path)) ?? captions!.map(({ text }) => text);

function compareWithExact(title: string, queries: string[], ask: typeof search) {
  const [usual, exact] = [ask(queries, '--top', '10'), ask(queries, '--top', '10', '--rank', 'exact')];
  const kept = exact.map((answer, at) =>
    mean(itemsOf(answer).map((item) => Number(itemsOf(usual[at]!).includes(item)))),
  );
  const reranked = `${Math.max(...usual.map((answer) => answer.reranked))} of ${exact[0]!.reranked} reranked`;
  const time = usual[0]!.ms === undefined ? '' : `, median ${median(usual.map(({ ms }) => ms!)).toFixed(0)} ms`;
  console.log(`  ${queries.length} ${title}: ${percent(mean(kept))} of the exact top 10, ${reranked}${time}`);
}

async function compareWithPyTorch() {
  type Reference = Record<'images' | 'texts', Record<string, number[]>>;
  const reference = JSON.parse(readFileSync(shared('data', 'siglip-reference.json'), 'utf8')) as Reference;
  for (const [title, kind, merging] of [
    ['images, unmerged', 'images', false],
    ['images, merged', 'images', true],
    ['texts', 'texts', true],
  ] as const) {
    await using encoder = new Encoder(modelFolderIn(modelsFolder()), 2, { merging });
    const cosines = Object.entries(reference[kind]).map(async ([item, vector]) => {
      const ours = kind === 'texts' ? await encoder.embedText(item) : await encoder.embedPicture(shared('data', item));
      return dot(ours, Float32Array.from(vector));
    });
    const all = await Promise.all(cosines);
    console.log(`Cosine to PyTorch, ${title}: mean ${mean(all).toFixed(4)}, least ${Math.min(...all).toFixed(4)}`);
  }
}

function textToImage(...options: string[]) {
  const found = search(
    testCaptions.map(({ caption }) => caption),
    '--all',
    '--top',
    '100',
    ...options,
  );
  const own = found.map(({ results }, at) => {
    const ranked = results!.filter(({ path }) => isTest.has(basename(path)));
    const place = ranked.findIndex(({ path }) => basename(path) === testCaptions[at]!.image);
    return { isFirst: Number(place === 0), isKept: Number(ranked[place]?.weak === false) };
  });
  const [first, kept] = (['isFirst', 'isKept'] as const).map((key) => percent(mean(own.map((row) => row[key]))));
  console.log(
    `  text to image, among the test photos: R@1 ${first}, own photo above the cutoff and in the top 100 ${kept}`,
  );
}

function imageToText() {
  const described = describe(
    testPhotos.map((name) => flickr('images', name)),
    '--top',
    '100',
  );
  const owners = Map.groupBy(testCaptions, ({ caption }) => caption);
  const isOwn = described.map((answer, at) => {
    const best = owners.get(itemsOf(answer).find((text) => owners.has(text)) ?? '');
    return Number(best?.some(({ image }) => image === testPhotos[at]) ?? false);
  });
  console.log(`  image to text, among the test captions: R@1 ${percent(mean(isOwn))}`);
}

function shortlists() {
  // Flickr8k's own captions are in the library in one of these runs. ADE20K's descriptions and pictures never are.
  const random = new Random(1);
  const descriptions = scenes.flatMap((scene) => scene.descriptions);
  const queries = {
    'test captions': random.sample(testCaptions, 400).map(({ caption }) => caption),
    'ADE20K descriptions': random.sample(descriptions, 150).map((text) => text.replace(/\s+/g, ' ')),
    'ADE20K object names': [...new Set(scenes.flatMap(({ objects }) => Object.keys(objects)))],
  };
  for (const rows of [[], captions]) {
    index(allPhotos, rows, { train: rows.length === 0 });
    for (const [title, texts] of Object.entries(queries))
      compareWithExact(title, texts, (list, ...options) => search(list, '--all', ...options));
  }
  compareWithExact(
    'test photos, described',
    random.sample(testPhotos, 100).map((name) => flickr('images', name)),
    describe,
  );
}

const shuffled = new Random(1).sample(allPhotos);
const moved = new Map(allPhotos.map((name, at) => [name, shuffled[at]!]));

console.log(describeMachine());
await runParts({
  encoder: compareWithPyTorch,
  uncaptioned: () => (index(testPhotos, []), textToImage()),
  captioned: () => (index(allPhotos, trainCaptions), textToImage('--no-stacks')),
  wrong: () => (
    index(
      allPhotos,
      trainCaptions.map((row) => ({ ...row, image: moved.get(row.image)! })),
    ),
    textToImage('--no-stacks')
  ),
  describe: () => (index(allPhotos, captions), imageToText()),
  shortlists,
});
