import type { Tensor2D } from '@tensorflow/tfjs-core';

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
