import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from './tensorflow.ts';

/**
 * The hash function of one modality: a linear map plus one hidden layer. It sees one item alone, so a code never
 * depends on a partner or a batch. `Weight` is a tensor in use, and a `Matrix` in storage.
 */
export interface Head<Weight = Tensor2D> {
  /** [1, features] and [1, 1]: the training set's mean, and what gives its features unit variance. */
  mean: Weight;
  scale: Weight;
  /** [features, bits] */
  linear: Weight;
  /** [features, hidden], [1, hidden] and [hidden, bits] */
  hidden: Weight;
  hiddenBias: Weight;
  output: Weight;
  /** [1, bits] */
  bias: Weight;
  /** [1, bits]: added for a query. It gives back what centring took, which is the same for every query. */
  queryBias: Weight;
}

export function mapHead<From, To>(head: Head<From>, convert: (weight: From, name: keyof Head) => To): Head<To> {
  const entries = Object.entries(head) as [keyof Head, From][];
  return Object.fromEntries(entries.map(([name, weight]) => [name, convert(weight, name)])) as unknown as Head<To>;
}

export const silu = (x: Tensor2D): Tensor2D => tf.mul(x, tf.sigmoid(x));

export const standardise = (head: Pick<Head, 'mean' | 'scale'>, features: Tensor2D): Tensor2D =>
  tf.mul(tf.sub(features, head.mean), head.scale);

/** From standardised features to real values, [items, bits], whose signs are the codes. */
export function applyHead(head: Head, x: Tensor2D): Tensor2D {
  const hidden = silu(tf.add(tf.matMul(x, head.hidden), head.hiddenBias));
  return tf.add(tf.add(tf.matMul(x, head.linear), tf.matMul(hidden, head.output)), head.bias);
}
