import type { Tensor2D } from '@tensorflow/tfjs';
import { dot, type Matrix, meanRow, stackRows } from '../../system/matrix.ts';
import { tf } from '../autograd.ts';
import type { Head } from '../head.ts';
import type { Parameters } from '../parameters.ts';
import { toTensor } from '../tensorflow.ts';
import type { Attention, GatedAttention, Projection } from './attention.ts';
import type { AdversarialSettings } from './settings.ts';

const KEY_WIDTH = 16;
/** By how much channel attention narrows. */
const REDUCTION = 16;

export type Enhancer = Pick<Head, 'mean' | 'scale'> & Projection & GatedAttention;

/** One modality's way from features, of so many tokens a row, to an enhanced sequence. */
export function createEnhancer(
  features: Matrix,
  tokens: number,
  { sequenceWidth: width, spread }: Pick<AdversarialSettings, 'sequenceWidth' | 'spread'>,
  parameters: Parameters,
): Enhancer {
  const mean = meanRow(features);
  const variance = (dot(features.data, features.data) / features.rows - dot(mean, mean)) / features.columns;
  const filled = (rows: number, columns: number, value: number) =>
    parameters.from(() => tf.fill([rows, columns], value));
  const length = tokens * spread;
  return {
    mean: parameters.from(() => toTensor(stackRows([mean])), false),
    scale: parameters.from(() => tf.tensor2d([[Math.max(variance, 1e-12) ** -0.5]]), false),
    projection: parameters.weight(features.columns / tokens, width * spread),
    gate: parameters.weight(width, width),
    value: parameters.weight(width, width),
    mix: parameters.weight(width, width),
    shared: parameters.weight(width, KEY_WIDTH),
    queryScale: filled(1, KEY_WIDTH, 1),
    queryOffset: filled(1, KEY_WIDTH, 0),
    keyScale: filled(1, KEY_WIDTH, 1),
    keyOffset: filled(1, KEY_WIDTH, 0),
    // Attention starts as a mean over the sequence. At zero its squared ReLU would pass no gradient.
    positionBias: filled(length, length, length ** -0.5),
  };
}

export type Network = Head & Attention;

/** One modality's whole hash function. The head's hidden layer is the generator of relevant features. */
export function createNetwork(enhancer: Enhancer, settings: AdversarialSettings, parameters: Parameters): Network {
  const { sequenceWidth: width, headWidth, bits } = settings;
  const [inputs, narrow] = [enhancer.projection.shape[1], Math.ceil(width / REDUCTION)];
  const mask = { squeeze: parameters.weight(width, narrow), excite: parameters.weight(narrow, width) };
  return {
    ...enhancer,
    ...(settings.channelAttention && mask),
    linear: parameters.zeros(inputs, bits),
    hidden: parameters.weight(inputs, headWidth),
    hiddenBias: parameters.zeros(1, headWidth),
    output: parameters.weight(headWidth, bits),
    bias: parameters.zeros(1, bits),
    queryBias: parameters.from(() => tf.zeros([1, bits]), false),
  };
}

export type Layer = (x: Tensor2D) => Tensor2D;

export function createLayer(inputs: number, outputs: number, parameters: Parameters): Layer {
  const [weight, bias] = [parameters.weight(inputs, outputs), parameters.zeros(1, outputs)];
  return (x) => x.matMul(weight).add(bias);
}
