import type { Tensor2D, Tensor3D } from '@tensorflow/tfjs-core';
import type { Head } from '../head.ts';
import { silu } from '../silu.ts';
import { tf } from '../tensorflow.ts';

// Encoding needs this file, so it does without TF.js's chained operations. A sequence is [items, length, width].

export interface Projection<Weight = Tensor2D> {
  /** [features of a token, width × positions that a token is spread over] */
  projection: Weight;
}

export interface GatedAttention<Weight = Tensor2D> {
  /** Eq. 4-5's W_u, W_v and W_o, [width, width], and W_z, [width, key width] */
  gate: Weight;
  value: Weight;
  mix: Weight;
  shared: Weight;
  /** [1, key width] */
  queryScale: Weight;
  queryOffset: Weight;
  keyScale: Weight;
  keyOffset: Weight;
  /** [length, length] */
  positionBias: Weight;
}

export interface ChannelAttention<Weight = Tensor2D> {
  /** [width, width / 16] and back */
  squeeze: Weight;
  excite: Weight;
}

/** What comes before a head, in this method. One ablation has no channel attention. */
export type Attention<Weight = Tensor2D> = Projection<Weight> &
  GatedAttention<Weight> &
  Partial<ChannelAttention<Weight>>;

export const hasAttention = <Weight>(head: Head<Weight>): head is Head<Weight> & Attention<Weight> =>
  'projection' in head;

const eachPosition = (x: Tensor3D, weight: Tensor2D): Tensor3D =>
  tf.reshape(tf.matMul(tf.reshape(x, [-1, x.shape[2]]), weight), [x.shape[0], x.shape[1], -1]);

/** From rows of tokens, end to end, to sequences. A pooled vector is one token, spread over several positions. */
export const toSequence = ({ projection }: Projection, x: Tensor2D, width: number): Tensor3D =>
  tf.reshape(tf.matMul(tf.reshape(x, [-1, projection.shape[0]]), projection), [x.shape[0], -1, width]);

/** The way back, to [items, the projection's outputs]: the mean over what were tokens. */
export function pooled({ projection }: Projection, x: Tensor3D): Tensor2D {
  const [items, outputs] = [x.shape[0], projection.shape[1]];
  return x.size === items * outputs ? tf.reshape(x, [items, outputs]) : tf.mean(tf.reshape(x, [items, -1, outputs]), 1);
}

/** Eq. 4-5: O = (U ⊙ AV)W_o + X, where A = relu(QKᵀ / length + b)². */
export function gatedAttention(unit: GatedAttention, x: Tensor3D): Tensor3D {
  const [u, v, z] = [unit.gate, unit.value, unit.shared].map((weight) => silu(eachPosition(x, weight)));
  const queries = tf.add(tf.mul(z!, unit.queryScale), unit.queryOffset);
  const keys = tf.add(tf.mul(z!, unit.keyScale), unit.keyOffset);
  const affinity = tf.mul(tf.matMul(queries, tf.transpose(keys, [0, 2, 1])), 1 / x.shape[1]);
  const attention = tf.square(tf.relu(tf.add(affinity, unit.positionBias)));
  return tf.add(eachPosition(tf.mul(u!, tf.matMul(attention, v!)), unit.mix), x);
}

/** Eq. 7 and 9: M = sigmoid(MLP(avg F) + MLP(max F)), as [items, 1, width]. */
export function channelMask({ squeeze, excite }: ChannelAttention, features: Tensor3D): Tensor3D {
  const squeezed = (summary: Tensor2D) => tf.relu(tf.matMul(summary, squeeze));
  const both = tf.add(squeezed(tf.mean(features, 1)), squeezed(tf.max(features, 1)));
  return tf.expandDims(tf.sigmoid(tf.matMul(both, excite)), 1);
}

/** Eq. 8 and 10, pooled: M ⊗ F is relevant, and (1 − M) ⊗ F is not. `x` is standardised. */
export function splitFeatures(weights: Attention, x: Tensor2D): { relevant: Tensor2D; irrelevant?: Tensor2D } {
  const features = gatedAttention(weights, toSequence(weights, x, weights.gate.shape[0]));
  const [whole, { squeeze, excite }] = [pooled(weights, features), weights];
  if (!squeeze || !excite) return { relevant: whole };
  const relevant = pooled(weights, tf.mul(features, channelMask({ squeeze, excite }, features)));
  return { relevant, irrelevant: tf.sub(whole, relevant) };
}
