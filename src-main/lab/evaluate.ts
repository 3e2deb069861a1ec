import type { BackendChoice } from '../hashing/backends/names.ts';
import { fitBaseline } from '../hashing/baselines.ts';
import { perModality } from '../hashing/modality.ts';
import { reduce } from '../hashing/reduction.ts';
import { useWasmBackend } from '../hashing/tensorflow.ts';
import { Trainer } from '../hashing/trainer.ts';
import { OUR_CANDIDATES, OUR_PRESET, PAPER_PRESETS } from '../hashing/ucgkanh/presets.ts';
import type { Settings } from '../hashing/ucgkanh/settings.ts';
import { pickRows } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { queryPosition } from './case-study.ts';
import { trySettings } from './choose-settings.ts';
import type { Dataset, PaperDataset } from './datasets/dataset.ts';
import { readDataset } from './datasets/read-dataset.ts';
import type { FeatureExtractor } from './features.ts';
import { DEPTHS } from './metrics.ts';
import { type Experiment, experimentsOf, type Plan, type Preset } from './plan.ts';
import { type Results, type Row, rowOf, scoresOf } from './results.ts';
import { type Pairs, type Retrieval, retrieveByCodes, retrieveByCosine } from './retrieval.ts';
import { codesName, type SavedRun } from './saved-run.ts';
import { timed } from './timed.ts';

export interface Evaluation extends Plan {
  dataset: string;
  preset: Preset;
  /** Settings that the user has fixed. */
  overrides: Partial<Settings>;
  seeds: number[];
  backend: BackendChoice;
  /** For the case study. They are checked here, before hours are spent. */
  queries: string[];
}

/** Runs the experiments in turn. Each row is saved before it is yielded, so a run that is stopped keeps what it has. */
export async function* evaluate(
  evaluation: Evaluation,
  extractor: FeatureExtractor,
  run: SavedRun,
  outer: Task,
): AsyncGenerator<Row> {
  const { seeds, overrides } = evaluation;
  using files = new DisposableStack();
  const dataset = await readDataset(evaluation.dataset, files, outer);
  const { description, query, database, train } = dataset.split;
  const about = {
    dataset: { name: dataset.name, path: evaluation.dataset, paper: dataset.paper, pairs: dataset.labels.length },
    encodesText: Array.isArray(dataset.text),
    split: { description, query: query.length, database: database.length, train: train.length },
  };
  for (const text of evaluation.queries) queryPosition(text, about);
  await run.create();
  const features = await extractor.featuresOf(dataset);
  await run.saveSplit(dataset);

  // From here on, labels are seen by `hitsOf` alone.
  const pairsAt = (rows: number[]): Pairs => perModality((modality) => pickRows(features[modality], rows));
  const pairs = { query: pairsAt(query), database: pairsAt(database), train: pairsAt(train) };
  const notes: string[] = [];
  const task: Task = { ...outer, note: (text) => (notes.push(text), outer.note(text)) };
  await using trainer = new Trainer(evaluation.backend);
  await useWasmBackend();
  const trainOn = (data: Pairs, settings: Settings, seed: number) =>
    trainer.train('trainOnPairs', { data, settings, seed }, task);

  const experiments = experimentsOf(evaluation);
  const { preset, base, candidates } = presetFor(evaluation, dataset);
  const given = { ...base, ...overrides };
  const isTraining = experiments.some(({ method }) => method === 'ucgkanh');
  const [reduction, reductionSeconds] = timed(() => reduce(pairs.train, isTraining ? given.components : 0));
  const trials = await trySettings(
    reduction.pairs,
    given,
    isTraining ? candidates : [],
    async (data, settings) => (await trainOn(data, settings, 0)).heads,
  );
  const { bits: _bits, ...settings } = { ...base, ...trials[0]?.changes, ...overrides };
  if (trials[0]) task.note(`Held-out pairs chose ${JSON.stringify(trials[0].changes)}.`);
  const results: Results = {
    ...about,
    features: features.description,
    preset,
    seeds,
    settings,
    trials,
    notes,
    rows: [],
  };

  async function fit({ method, bits, changes }: Experiment, seed: number) {
    if (method === 'ucgkanh') {
      const trained = await trainOn(reduction.pairs, { ...settings, ...changes, bits: bits! }, seed);
      // The reduction is made once, but any one training would need it.
      return { ...trained, heads: reduction.restore(trained.heads), seconds: reductionSeconds + trained.seconds };
    }
    const [heads, seconds] = timed(() =>
      fitBaseline({ method, data: pairs.train, shareSpace: features.shareSpace, bits: bits ?? 0, seed }),
    );
    return { heads, seconds };
  }

  for (const experiment of experiments) {
    const runs = [];
    for (const seed of experiment.method === 'exact' ? seeds.slice(0, 1) : seeds) {
      const { heads, seconds: trainSeconds, ...training } = await fit(experiment, seed);
      const retrieve = experiment.bits === null ? retrieveByCosine : retrieveByCodes;
      const { rankings, codes, ...times } = retrieve(heads, pairs.query, pairs.database, DEPTHS.at(-1)!);
      if (codes && !experiment.changes && runs.length === 0) await run.saveCodes(codesName(experiment), heads, codes);
      runs.push(scoresOf({ seed, hits: hitsOf(rankings, dataset), trainSeconds, ...times, ...training }));
    }
    results.rows.push(rowOf(experiment, runs));
    await run.saveResults(results);
    yield results.rows.at(-1)!;
  }
}

/** `paper` means the settings published for this data set, and for any other those for MIRFlickr-25K. */
function presetFor({ preset, overrides }: Evaluation, dataset: Dataset) {
  if (preset === 'ours') {
    const isFixed = Object.keys(OUR_CANDIDATES[0]!).some((name) => name in overrides);
    return { preset, base: OUR_PRESET, candidates: isFixed ? [] : OUR_CANDIDATES };
  }
  const published = (preset.split('-')[1] as PaperDataset | undefined) ?? dataset.paper ?? 'mirflickr';
  return { preset: `paper-${published}`, base: PAPER_PRESETS[published], candidates: [] };
}

function hitsOf(rankings: Retrieval['rankings'], { labels, split }: Dataset) {
  return perModality((modality) =>
    rankings[modality].map((items, query) => {
      const wanted = new Set(labels[split.query[query]!]);
      return items.map(({ id }) => labels[split.database[id]!]!.some((label) => wanted.has(label)));
    }),
  );
}
