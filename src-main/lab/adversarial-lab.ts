import { SEQUENCE_LENGTH } from '../encoders/token-encoder.ts';
import type { LabelledSet } from '../hashing/adversarial/labelled-set.ts';
import { adversarialPreset, FEATURE_MODEL } from '../hashing/adversarial/presets.ts';
import type { AdversarialSettings, FeatureSettings } from '../hashing/adversarial/settings.ts';
import { perModality } from '../hashing/modality.ts';
import { reduce, type Reduction } from '../hashing/reduction.ts';
import type { Trainer } from '../hashing/trainer.ts';
import { indices, pickRows } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { UserError } from '../system/user-error.ts';
import type { Dataset } from './datasets/dataset.ts';
import { classificationScores, type FeatureRow, meanScores, recallScores } from './feature-scores.ts';
import type { FeatureExtractor, Features } from './features.ts';
import type { Changes, Preset } from './plan.ts';
import type { Pairs } from './retrieval.ts';
import { timed } from './timed.ts';

type SplitPairs = Record<'query' | 'database' | 'train', Pairs>;

interface Options {
  preset: Preset;
  overrides: Changes;
  seeds: number[];
  ablations: boolean;
}

/** The paper's Fig. 7. Its fourth, BERT's top layer alone, changes the features and not the model. */
const FEATURE_ABLATIONS: Record<string, Partial<FeatureSettings>> = {
  'without the images': { images: false },
  'without gated attention': { gatedAttention: false },
  'without the fusion autoencoder': { fusion: false },
};

const rowsOf = (pairs: Pairs, rows: number[]) => perModality((modality) => pickRows(pairs[modality], rows));

/** The adversarial method's side of an evaluation. It learns from the labels of the training pairs, and of no others. */
export class AdversarialLab {
  readonly settings: Omit<AdversarialSettings, 'bits'>;
  /** What its hash functions encode: sequences, where there are any. */
  readonly pairs: SplitPairs;
  readonly #dataset: Dataset;
  readonly #features: Features;
  readonly #options: Options;
  readonly #trainer: Trainer;
  readonly #task: Task;
  /** The training pairs' labels come first, and then any that only the queries have. */
  readonly #numbers: Map<string, number>;
  #reduced?: [Reduction, seconds: number];

  constructor(
    given: { dataset: Dataset; features: Features; pairs: SplitPairs },
    options: Options,
    trainer: Trainer,
    task: Task,
  ) {
    const [{ sequences, image }, { split, labels }] = [given.features, given.dataset];
    const input = sequences ? 'tokens' : image.columns;
    const { bits: _bits, ...preset } = adversarialPreset(options.preset === 'ours' ? 'ours' : 'paper', input);
    const overrides = Object.entries(options.overrides).filter(([name]) => name in preset);
    this.settings = { ...preset, ...Object.fromEntries(overrides) };
    this.pairs = sequences
      ? {
          query: rowsOf(sequences, split.query),
          database: rowsOf(sequences, split.database),
          train: rowsOf(sequences, split.train),
        }
      : given.pairs;
    const names = new Set([...split.train, ...split.query].flatMap((pair) => labels[pair]!));
    this.#numbers = new Map([...names].map((name, number) => [name, number]));
    [this.#dataset, this.#features, this.#options, this.#trainer, this.#task] = [
      given.dataset,
      given.features,
      options,
      trainer,
      task,
    ];
  }

  async train(changes: Changes & { bits: number }, seed: number) {
    const components = this.#features.sequences ? 0 : this.settings.components;
    const [reduction, seconds] = (this.#reduced ??= timed(() => reduce(this.pairs.train, components)));
    const request = { data: this.#labelled(reduction.pairs), settings: { ...this.settings, ...changes }, seed };
    const trained = await this.#trainer.train('trainOnLabels', request, this.#task);
    return { ...trained, heads: reduction.restore(trained.heads), seconds: seconds + trained.seconds };
  }

  /** The feature model's scores on the query pairs, each the mean over the seeds. */
  async *featureRows(extractor: FeatureExtractor): AsyncGenerator<FeatureRow> {
    const { shareSpace, sequences } = this.#features;
    if (shareSpace) yield { model: "the encoder's own cosine", ...recallScores(this.pairs.query) };
    yield await this.#featureRow('feature model', {}, this.pairs);
    if (!this.#options.ablations) return;
    for (const [name, changes] of Object.entries(FEATURE_ABLATIONS))
      yield await this.#featureRow(name, changes, this.pairs);
    if (!sequences) return;
    const topLayer = { image: sequences.image, text: await extractor.topLayerTexts(this.#dataset) };
    const { query, train } = this.#dataset.split;
    yield await this.#featureRow(
      "with BERT's top layer alone",
      {},
      { query: rowsOf(topLayer, query), train: rowsOf(topLayer, train) },
    );
  }

  async #featureRow(model: string, changes: Partial<FeatureSettings>, pairs: Omit<SplitPairs, 'database'>) {
    const settings = { ...this.settings, ...FEATURE_MODEL, ...this.#options.overrides, ...changes };
    const request = { data: this.#labelled(pairs.train), tests: pairs.query, settings };
    const truths = this.#labelsOf(this.#dataset.split.query);
    const runs = [];
    for (const seed of this.#options.seeds) {
      const { vectors, logits } = await this.#trainer.train('trainFeatures', { ...request, seed }, this.#task);
      runs.push({ ...(settings.images && recallScores(vectors)), ...classificationScores(logits, truths) });
    }
    return { model, ...meanScores(runs) };
  }

  #labelsOf(pairs: number[]): number[][] {
    return pairs.map((pair) => this.#dataset.labels[pair]!.map((name) => this.#numbers.get(name)!));
  }

  /** A pair with no label has nothing to teach, and is left out. */
  #labelled(pairs: Pairs): LabelledSet {
    const all = this.#labelsOf(this.#dataset.split.train);
    const rows = indices(all.length).filter((row) => all[row]!.length > 0);
    if (rows.length === 0)
      throw new UserError('The adversarial method learns from labels, and no training pair has one.');
    const labels = rows.map((row) => all[row]!);
    const tokens = this.#features.sequences ? SEQUENCE_LENGTH : 1;
    return {
      ...rowsOf(pairs, rows),
      tokens,
      labels: { image: labels, text: labels },
      labelCount: new Set(labels.flat()).size,
    };
  }
}
