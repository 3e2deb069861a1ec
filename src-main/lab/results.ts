import type { AdversarialSettings } from '../hashing/adversarial/settings.ts';
import type { Modality } from '../hashing/modality.ts';
import type { Settings } from '../hashing/ucgkanh/settings.ts';
import { mean } from '../system/matrix.ts';
import type { Trial } from './choose-settings.ts';
import type { PaperDataset } from './datasets/dataset.ts';
import type { FeatureRow } from './feature-scores.ts';
import { deviation, type Hits, meanAveragePrecision, precisionCurve } from './metrics.ts';
import type { Experiment } from './plan.ts';
import type { WholeRanking } from './whole-ranking.ts';

/** One experiment with one seed. */
export interface Measurement {
  seed: number;
  /** By the queries' modality. */
  hits: Record<Modality, Hits>;
  /** For codes. */
  whole?: Record<'imageToText' | 'textToImage', WholeRanking>;
  trainSeconds: number;
  querySeconds: number;
  rankSeconds: number;
  backend?: string;
  losses?: number[];
}

export function scoresOf({ hits, ...rest }: Measurement) {
  const precision = { imageToText: precisionCurve(hits.image), textToImage: precisionCurve(hits.text) };
  return {
    ...rest,
    imageToText: meanAveragePrecision(hits.image),
    textToImage: meanAveragePrecision(hits.text),
    precision,
  };
}

/** An experiment's means over its seeds, with their spread and each seed's own figures and curves. */
export function rowOf({ changes: _changes, ...experiment }: Experiment, runs: ReturnType<typeof scoresOf>[]) {
  const over = (key: 'imageToText' | 'textToImage' | 'trainSeconds' | 'querySeconds' | 'rankSeconds') =>
    runs.map((run) => run[key]);
  const overWhole = (direction: 'imageToText' | 'textToImage') => mean(runs.map(({ whole }) => whole![direction].map));
  return {
    ...experiment,
    imageToText: mean(over('imageToText')),
    textToImage: mean(over('textToImage')),
    wholeRanking: runs[0]!.whole && { imageToText: overWhole('imageToText'), textToImage: overWhole('textToImage') },
    deviation: { imageToText: deviation(over('imageToText')), textToImage: deviation(over('textToImage')) },
    trainSeconds: mean(over('trainSeconds')),
    querySeconds: mean(over('querySeconds')),
    rankSeconds: mean(over('rankSeconds')),
    runs,
  };
}

export type Row = ReturnType<typeof rowOf>;

export interface Results {
  dataset: { name: string; path: string; paper?: PaperDataset; pairs: number };
  features: string;
  /** Whether new words can be encoded: so if the texts' features are SigLIP's. */
  encodesText: boolean;
  split: { description: string; query: number; database: number; train: number };
  preset: string;
  seeds: number[];
  /** UCGKANH's, but for `bits`; and the trials on held-out pairs that chose among them. */
  settings: Omit<Settings, 'bits'>;
  trials: Trial[];
  adversarialSettings?: Omit<AdversarialSettings, 'bits'>;
  notes: string[];
  rows: Row[];
  featureRows?: FeatureRow[];
}

export const nameOf = ({ method, ablation, sweep }: Row): string =>
  [method, ablation, sweep && `${sweep.setting} = ${sweep.value}`].filter(Boolean).join(', ');
