import type { Tensor2D } from '@tensorflow/tfjs';
import { type Matrix, pickRows, zeros } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { standardise } from '../apply-head.ts';
import type { Head } from '../head.ts';
import { type Modality, perModality } from '../modality.ts';
import { withNoise } from '../noise.ts';
import { toTensor } from '../tensorflow.ts';
import type { AdversarialSettings } from './settings.ts';

/** Pairs of features, row by row, with the labels that this method learns from. */
export interface LabelledSet extends Record<Modality, Matrix> {
  /** How many tokens lie end to end in a row. */
  tokens: number;
  /** Each item's labels, numbered from 0. A pair's image and text share at least one. */
  labels: Record<Modality, number[][]>;
  labelCount: number;
}

/** [rows, labels], with 1 where an item has a label. */
export function labelsOf({ labels, labelCount }: LabelledSet, modality: Modality, rows: number[]): Tensor2D {
  const matrix = zeros(rows.length, labelCount);
  for (const [at, row] of rows.entries())
    for (const label of labels[modality][row]!) matrix.data[at * labelCount + label] = 1;
  return toTensor(matrix);
}

export const standardisedRows = (
  pairs: Record<Modality, Matrix>,
  networks: Record<Modality, Pick<Head, 'mean' | 'scale'>>,
  rows: number[],
): Record<Modality, Tensor2D> =>
  perModality((modality) => standardise(networks[modality], toTensor(pickRows(pairs[modality], rows))));

export const withNoises = (
  inputs: Record<Modality, Tensor2D>,
  settings: Pick<AdversarialSettings, `${Modality}Noise`>,
  random: Random,
): Record<Modality, Tensor2D> =>
  perModality((modality) => withNoise(inputs[modality], settings[`${modality}Noise`], random));
