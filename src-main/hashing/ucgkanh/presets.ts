import type { Settings } from './settings.ts';

/** Codes that gather items of one kind, which is what mAP measures. */
export const OUR_PRESET: Settings = {
  bits: 64,
  centre: true,
  components: 192,
  imageNoise: 0.95,
  textNoise: 1.2,
  imageShare: 0.6,
  exponentialShare: 0.2,
  edges: 'strongest',
  neighbours: 10,
  clusterCounts: [128, 512],
  messages: 'node',
  residuals: true,
  teacherWidth: 32,
  layers: 1,
  headWidth: 320,
  temperature: 0.27,
  pairWeight: 1,
  hyperedgeWeight: 0.1,
  quantisationWeight: 0.02,
  headWeight: 1,
  imitationWeight: 0.02,
  rankingWeight: 0,
  steps: 750,
  epochs: 100,
  batchSize: 256,
  graphSize: 96,
  graphEvery: 4,
  learningRate: 1e-2,
  cycle: true,
  weightDecay: 0.3,
};

/**
 * What held-out pairs choose between, the more cautious first. Weak image features need more noise, and a strong pull
 * from coarse hyperedges that the texts alone have drawn. Strong ones need only a light pull from fine hyperedges.
 */
export const OUR_CANDIDATES: Partial<Settings>[] = [
  { hyperedgeWeight: 0.6, imageShare: 0, clusterCounts: [8, 32], imageNoise: 1.5, textNoise: 0.6 },
  { hyperedgeWeight: 0.1, imageShare: 0.6, clusterCounts: [128, 512], imageNoise: 0.95, textNoise: 1.2 },
];

/** Codes for search: what matters is that a shortlist holds the encoder's best matches. */
export const LIBRARY_PRESET: Settings = {
  ...OUR_PRESET,
  bits: 256,
  components: 0,
  imageNoise: 0,
  textNoise: 0,
  clusterCounts: [32, 128],
  headWidth: 64,
  graphEvery: 1,
  temperature: 0.3,
  rankingWeight: 30,
  steps: 300,
  epochs: 30,
  batchSize: 512,
  learningRate: 2e-3,
  weightDecay: 0.01,
};

/** As near to the printed equations as can run. The heads do nothing but imitate the network's codes. */
const AS_PRINTED: Settings = {
  ...OUR_PRESET,
  centre: false,
  components: 0,
  imageNoise: 0,
  textNoise: 0,
  edges: 'median',
  messages: 'edge',
  residuals: false,
  teacherWidth: 16,
  pairWeight: 0,
  hyperedgeWeight: 1,
  headWeight: 0,
  imitationWeight: 1,
  steps: 100_000,
  epochs: 50,
  batchSize: 64,
  graphSize: 128,
  graphEvery: 1,
  learningRate: 1e-3,
  cycle: false,
  weightDecay: 0,
};

const published = (
  α1: number,
  α2: number,
  λ: number,
  τ: number,
  L: number,
  K: number,
  batchSize: number,
): Settings => ({
  ...AS_PRINTED,
  imageShare: α1,
  exponentialShare: α2,
  quantisationWeight: λ,
  temperature: τ,
  layers: L,
  clusterCounts: [K],
  batchSize,
});

/** The paper's settings for its three data sets (its section 4.1). */
export const PAPER_PRESETS = {
  mirflickr: published(0.6, 0.2, 0.1, 10, 3, 5, 64),
  nuswide: published(0.7, 0.3, 0.001, 100, 3, 6, 64),
  coco: published(0.5, 0.5, 0.01, 0.1, 4, 3, 128),
};
