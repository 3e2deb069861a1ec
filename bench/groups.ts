// Recall and precision of `hashlight duplicates` and of stacks, on copies made of ADE20K and Flickr8k photos.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { Encoder, workersForIndexing } from '../src-main/encoders/encoder.ts';
import { modelFolderIn, prepareModel } from '../src-main/encoders/model-folder.ts';
import { addFolders } from '../src-main/library/folders.ts';
import { updateLibrary } from '../src-main/library/indexing/update-library.ts';
import { openLibrary } from '../src-main/library/library.ts';
import { findDuplicates } from '../src-main/search/groups/duplicates.ts';
import { stacksOf } from '../src-main/search/groups/stacks.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { UNWATCHED } from '../src-main/system/progress.ts';
import { Random } from '../src-main/system/random.ts';
import { scratch, shared } from './harness.ts';

const SETS = ['ade20k', 'flickr8k'].map((name) => shared('data', name, 'images'));
const [COPIES_A_SET, MOST_CROPPED] = [500, 0.12];
const CHANGES = ['resized', 'recompressed', 'cropped', 'all'] as const;
const [folder, home] = [scratch('copies'), scratch('copies-library')];

/** A copy is named `half~change~original`. */
async function makeCopies() {
  const random = new Random(1);
  mkdirSync(folder, { recursive: true });
  for (const set of SETS) {
    for (const [index, name] of random.sample(readdirSync(set).sort(), COPIES_A_SET).entries()) {
      const [half, change] = [index < COPIES_A_SET / 2 ? 'tuning' : 'reported', CHANGES[index % CHANGES.length]!];
      const copy = await changed(join(set, name), change, random);
      await copy.toFile(join(folder, [half, change, name].join('~')));
    }
  }
}

async function changed(path: string, change: (typeof CHANGES)[number], random: Random) {
  const draw = (kind: typeof change, least: number, most: number, otherwise: number) =>
    change === kind || change === 'all' ? least + (most - least) * random.uniform() : otherwise;
  const kept = (side: number) => {
    const length = Math.round(side * (1 - draw('cropped', 0.01, MOST_CROPPED, 0)));
    return [Math.round((side - length) * random.uniform()), length] as const;
  };
  const size = await sharp(path).metadata();
  const [[left, width], [top, height]] = [kept(size.width), kept(size.height)];
  return sharp(path)
    .extract({ left, top, width, height })
    .resize(Math.round(width * draw('resized', 0.5, 0.9, 1)))
    .jpeg({ quality: Math.round(draw('recompressed', 30, 85, 90)) });
}

/** A pair that was not made here counts as wrong in both halves, even where a data set holds one photo twice. */
function report(title: string, groups: string[][]) {
  const originalOf = (name: string) => name.split('~').at(-1);
  const pairs = groups
    .map((paths) => paths.map((path) => basename(path)))
    .flatMap((names) => names.flatMap((a, at) => names.slice(0, at).map((b) => [a, b] as const)));
  const wrong = pairs.filter(([a, b]) => originalOf(a) !== originalOf(b));
  const found = new Set(pairs.filter(([a, b]) => originalOf(a) === originalOf(b)).flat());
  const rows = ['tuning', 'reported'].map((half) => {
    const made = readdirSync(folder).filter((name) => name.startsWith(half));
    const right = made.filter((name) => found.has(name)).length;
    const recall = (part: string) => {
      const some = made.filter((name) => name.includes(part));
      return some.filter((name) => found.has(name)).length / some.length;
    };
    const byKind = Object.fromEntries([...CHANGES, 'ADE'].map((kind) => [kind, recall(`~${kind}`).toFixed(3)]));
    return { half, precision: (right / (right + wrong.length)).toFixed(3), recall: recall('').toFixed(3), ...byKind };
  });
  console.log(`${title}: ${wrong.length} other pairs`, wrong.slice(0, 5));
  console.table(rows);
}

if (!existsSync(folder)) await makeCopies();
mkdirSync(home, { recursive: true });
const model = modelFolderIn(modelsFolder());
await prepareModel(model, UNWATCHED);
await using encoder = new Encoder(model, workersForIndexing());
using library = await openLibrary(home);
await addFolders(library.catalogue, [...SETS, folder]);
await updateLibrary(library, encoder, UNWATCHED);

const { groups } = await findDuplicates(library, encoder, UNWATCHED);
report(
  'Duplicates',
  groups.map(({ photos }) => photos.map(({ path }) => path)),
);
const pathOf = (id: number) => library.catalogue.value<string>`SELECT path FROM photos WHERE picture_id = ${id}`!;
const stacks = await stacksOf(library, [...library.embeddings.image.table.ids]);
report(
  'Stacks',
  stacks.map((stack) => stack.map(pathOf)),
);
