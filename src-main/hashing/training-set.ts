import type { Matrix } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';
import type { Heads } from './hash-functions.ts';
import type { Modality } from './modality.ts';

/** Pairs of features, row by row, and nothing else: training has no way to see a label. */
export interface TrainingSet extends Record<Modality, Matrix> {
  /** Another text for a pair's image, where there is more than one way to describe it. */
  varyText?: (pair: number, random: Random) => Float32Array;
}

export interface Step {
  done: number;
  total: number;
  loss: number;
}

export interface Trained {
  heads: Heads;
  /** The mean loss of each epoch. */
  losses: number[];
}
