export interface Settings {
  bits: number;

  /** Eq. 1's α₁: the images' share of a pair's similarity. */
  imageShare: number;
  /** Eq. 2's α₂: the exponential term's share. */
  exponentialShare: number;
  /** How many of its strongest edges a node keeps. */
  neighbours: number;
  /** The paper's K, at several sizes, so that hyperedges overlap. */
  clusterCounts: number[];

  teacherWidth: number;
  /** The paper's L. */
  layers: number;
  headWidth: number;

  /** Eq. 14's and Eq. 16's τ. */
  temperature: number;
  /** The weights of Eq. 14 and Eq. 16, and Eq. 17's λ. */
  pairWeight: number;
  hyperedgeWeight: number;
  quantisationWeight: number;
  /** How hard the heads are pulled to the teacher's codes. */
  imitationWeight: number;
  /** How hard the codes are made to rank as the encoder does. It needs both modalities in one space. */
  rankingWeight: number;
  /** The heads start from ITQ's projection, and not at random. It needs both modalities in one space. */
  startFromItq: boolean;

  epochs: number;
  batchSize: number;
  learningRate: number;
  weightDecay: number;
  inputDropout: number;
}

/** Codes for search: what matters is that a shortlist holds the encoder's best matches. */
export const LIBRARY_PRESET: Settings = {
  bits: 256,
  imageShare: 0.6,
  exponentialShare: 0.2,
  neighbours: 10,
  clusterCounts: [32, 128],
  teacherWidth: 64,
  layers: 1,
  headWidth: 128,
  temperature: 0.25,
  pairWeight: 1,
  hyperedgeWeight: 0.3,
  quantisationWeight: 0.1,
  imitationWeight: 0.3,
  rankingWeight: 10,
  startFromItq: true,
  epochs: 8,
  batchSize: 256,
  learningRate: 1e-3,
  weightDecay: 0.01,
  inputDropout: 0,
};
