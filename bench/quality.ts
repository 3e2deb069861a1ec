// The encoder against PyTorch; then search on Flickr8k, through the command line.
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { Encoder } from '../src-main/encoders/encoder.ts';
import { modelFolderIn } from '../src-main/encoders/model-folder.ts';
import { readCaptionTable } from '../src-main/media/captions/caption-table.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { dot, mean } from '../src-main/system/matrix.ts';
import { Random } from '../src-main/system/random.ts';
import { describeMachine, hashlight, median, scratch, secondsOf, shared } from './harness.ts';

interface Answer {
  ms?: number;
  reranked: number;
  results?: { path: string }[];
  captions?: { text: string }[];
}

const flickr = (...parts: string[]) => shared('data', 'flickr8k', ...parts);
const splits = parse<{ image: string; split: string }>(readFileSync(flickr('labels.csv')), { columns: true });
const allPhotos = splits.map(({ image }) => image);
const testPhotos = splits.filter(({ split }) => split === 'test').map(({ image }) => image);
const captions = await readCaptionTable(flickr('captions.csv'));
const testCaptions = captions.filter(({ name }) => testPhotos.includes(name));
const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

const [folder, master, library] = [scratch('photos'), scratch('master'), scratch('library')];

function layOut(photos: string[], withCaptions: boolean) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const name of photos) symlinkSync(flickr('images', name), join(folder, name));
  if (withCaptions) copyFileSync(flickr('captions.csv'), join(folder, 'captions.csv'));
}

/** A library of just these files, trained on them alone. It starts as a copy of the master, to embed nothing twice. */
function index(photos: string[], withCaptions: boolean) {
  layOut(photos, withCaptions);
  rmSync(library, { recursive: true, force: true });
  cpSync(master, library, { recursive: true });
  const [status] = hashlight<{ photos: number; captions: number }>(library, ['index', '--no-train']);
  const seconds = secondsOf(() => hashlight(library, ['train', '--backend', 'wasm']));
  console.log(`\n${status!.photos} photos, ${status!.captions} captions, trained in ${seconds.toFixed(0)} s`);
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
  await using encoder = new Encoder(modelFolderIn(modelsFolder()), 2);
  for (const kind of ['images', 'texts'] as const) {
    const cosines = Object.entries(reference[kind]).map(async ([item, vector]) => {
      const ours =
        kind === 'texts' ? await encoder.embedText(item) : await encoder.embedPicture(shared('data', item));
      return dot(ours, Float32Array.from(vector));
    });
    const all = await Promise.all(cosines);
    console.log(`Cosine to PyTorch, ${kind}: mean ${mean(all).toFixed(4)}, least ${Math.min(...all).toFixed(4)}`);
  }
}

console.log(describeMachine());
layOut(allPhotos, true);
hashlight(master, ['index', '--no-train', folder]);
await compareWithPyTorch();

index(testPhotos, false);
const found = search(
  testCaptions.map(({ caption }) => caption),
  '--top',
  '1',
);
console.log(
  `  text to image R@1: ${percent(mean(found.map((answer, at) => Number(itemsOf(answer)[0] === testCaptions[at]!.name))))}`,
);

index(testPhotos, true);
const described = describe(
  testPhotos.map((name) => flickr('images', name)),
  '--top',
  '1',
);
const isOwn = (photo: string, text?: string) =>
  testCaptions.some(({ name, caption }) => name === photo && caption === text);
console.log(
  `  image to text R@1: ${percent(mean(described.map((answer, at) => Number(isOwn(testPhotos[at]!, itemsOf(answer)[0])))))}`,
);

// Flickr8k's own captions are in the library in one of these runs. ADE20K's descriptions and pictures never are.
const random = new Random(1);
type Scene = { image: string; descriptions?: string[]; objects: Record<string, number> };
const scenes = readFileSync(shared('data', 'ade20k', 'labels.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Scene);
const queries = {
  'test captions': random.sample(testCaptions, 400).map(({ caption }) => caption),
  'ADE20K descriptions': random
    .sample(
      scenes.flatMap(({ descriptions = [] }) => descriptions),
      150,
    )
    .map((text) => text.replace(/\s+/g, ' ')),
  'ADE20K object names': [...new Set(scenes.flatMap(({ objects }) => Object.keys(objects)))],
};
for (const withCaptions of [false, true]) {
  index(allPhotos, withCaptions);
  for (const [title, texts] of Object.entries(queries)) compareWithExact(title, texts, search);
  if (withCaptions)
    compareWithExact(
      'test photos, described',
      random.sample(testPhotos, 100).map((name) => flickr('images', name)),
      describe,
    );
}
