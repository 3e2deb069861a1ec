// Both methods on Flickr8k and Wiki, as the mean of three seeds. Name parts to run only those.
import { rmSync } from 'node:fs';
import { shortlistRecall } from '../src-main/hashing/shortlist-recall.ts';
import { useWasmBackend } from '../src-main/hashing/tensorflow.ts';
import { Trainer } from '../src-main/hashing/trainer.ts';
import { loadVocabulary } from '../src-main/encoders/vocabulary.ts';
import { readCaptionedFolder } from '../src-main/lab/datasets/captioned-folder.ts';
import { DatasetFiles } from '../src-main/lab/datasets/dataset-files.ts';
import { FeatureExtractor } from '../src-main/lab/features.ts';
import { deviation } from '../src-main/lab/metrics.ts';
import { captionRows } from '../src-main/media/captions/caption-table.ts';
import { featureCacheFolder, modelsFolder } from '../src-main/system/default-folders.ts';
import { mean, pickRows, stackRows, zeros } from '../src-main/system/matrix.ts';
import { packageFile } from '../src-main/system/package-file.ts';
import { describeMachine, runParts, scratch, shared } from './harness.ts';
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';

const SEEDS = [0, 1, 2];
const [flickr, wiki] = [shared('data', 'flickr8k'), shared('data', 'wiki', 'wikiData.mat')];

function evaluate(name: string, dataset: string, options: string) {
  const out = scratch(`run-${name}`);
  rmSync(out, { recursive: true, force: true });
  execFileSync(packageFile('bin', 'hashlight.js'), ['evaluate', dataset, '--out', out, ...options.split(' ')], {
    stdio: 'inherit',
  });
}

/** The library preset at 128 bits: the test captions' exact top 10 among the train photos, within the closest 100. */
async function shortlists() {
  const task = { report: () => undefined, note: console.error, signal: new AbortController().signal };
  await using extractor = new FeatureExtractor({ models: modelsFolder(), cache: featureCacheFolder() }, task);
  const dataset = await readCaptionedFolder(new DatasetFiles(flickr), task);
  const table = await Array.fromAsync(captionRows(shared('data', 'flickr8k', 'captions.csv')));
  const rows = Map.groupBy(table, ({ name }) => name);
  const textsOf = (pair: number) =>
    rows.get(basename((dataset.image as string[])[pair]!))!.map(({ caption }) => caption);
  const embed = async (pairs: number[]) =>
    stackRows(await Promise.all(pairs.flatMap(textsOf).map((text) => extractor.text(text))));

  const { query, database } = dataset.split;
  const images = pickRows((await extractor.featuresOf(dataset)).image, database);
  const [captions, queries] = [await embed(database), await embed(query)];
  const vocabulary = (await loadVocabulary()).embeddings;
  const heldOut = { images: zeros(0, images.columns), captions: zeros(0, images.columns), captionsOf: [] };
  await useWasmBackend();
  const recallOf = shortlistRecall(queries, images, 100);
  await using trainer = new Trainer('auto');
  for (const withCaptions of [true, false]) {
    let row = 0;
    const training = {
      images,
      captions,
      captionsOf: database.map((pair) => (withCaptions ? textsOf(pair).map(() => row++) : [])),
    };
    const recalls = [];
    for (const seed of SEEDS) {
      const { heads } = await trainer.train(
        'trainOnLibrary',
        { training, heldOut, vocabulary, bits: 128, refine: false, seed },
        task,
      );
      recalls.push(recallOf(heads));
    }
    console.log(
      `${withCaptions ? 'With' : 'Without'} captions: ${mean(recalls).toFixed(4)} ± ${deviation(recalls).toFixed(4)}`,
    );
  }
}

const adversarial = (name: string, dataset: string, options: string) =>
  evaluate(`adversarial-${name}`, dataset, `--method adversarial --backend native --seed ${SEEDS.join()} ${options}`);

console.log(describeMachine());
await runParts({
  flickr: () => evaluate('flickr', flickr, `--seed ${SEEDS.join()} --report`),
  ablations: () => evaluate('ablations', flickr, `--seed ${SEEDS.join()} --method ucgkanh --bits 64 --ablations`),
  wiki: () => evaluate('wiki', wiki, `--seed ${SEEDS.join()} --bits 64 --ablations --report`),
  shortlists,
  // Fixing a setting that would be chosen skips the trials.
  time: () =>
    ['wasm', 'native'].forEach((backend) =>
      evaluate(backend, flickr, `--method ucgkanh --bits 16,128 --backend ${backend} --set imageShare=0.6`),
    ),
  'adversarial-flickr': () => adversarial('flickr', flickr, '--bits 16,32,64 --feature-model --report'),
  'adversarial-bert': () => {
    adversarial('bert', flickr, '--features bert-densenet --bits 16,32');
    adversarial('bert-64', flickr, '--features bert-densenet --bits 64 --feature-model --ablations --report');
  },
  'adversarial-wiki': () => {
    adversarial('wiki', wiki, '--bits 16,32');
    adversarial('wiki-64', wiki, '--bits 64 --ablations --sweeps --report');
    adversarial('wiki-paper', wiki, '--bits 64 --preset paper');
  },
});
