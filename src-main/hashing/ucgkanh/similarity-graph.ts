import type { Tensor2D } from '@tensorflow/tfjs';
import { tf } from '../autograd.ts';
import { identity, unitRows } from '../linear-algebra.ts';
import type { Modality } from '../modality.ts';
import type { Settings } from './settings.ts';

/** Eq. 1: one row a pair, such that the dot product of two rows is S₁ = α₁ S_I + (1 − α₁) S_T. */
export function pairFeatures(
  { image, text }: Record<Modality, Tensor2D>,
  { imageShare }: Pick<Settings, 'imageShare'>,
): Tensor2D {
  const parts = [unitRows(image).mul(Math.sqrt(imageShare)), unitRows(text).mul(Math.sqrt(1 - imageShare))];
  return tf.concat(parts as Tensor2D[], 1);
}

/** Eq. 2's σ: the median distance, 1 − S₁, of the similarities given. */
export function bandwidthOf(similarities: number[]): number {
  const median = Float64Array.from(similarities).sort()[similarities.length >> 1] ?? 0;
  return Math.max(1 - median, 0.01);
}

/** Eq. 2: S from S₁, for a training set of `pairCount` pairs. */
export function sharpen(s1: Tensor2D, bandwidth: number, pairCount: number, { exponentialShare }: Settings): Tensor2D {
  const weighted = tf.exp(tf.squaredDifference(s1, 1).mul(-0.5 / bandwidth ** 2));
  return weighted.mul(1 - exponentialShare).add(weighted.exp().mul(exponentialShare / pairCount ** 2));
}

/** A relation between a batch's 2n nodes, from those within a modality and across the two. */
export const blocks = (within: Tensor2D, across: Tensor2D): Tensor2D =>
  tf.concat([tf.concat([within, across], 1), tf.concat([across, within], 1)]);

/** Eq. 3-5: within a modality a node keeps its stronger edges of S, itself among them. Across, it has its partner. */
export function adjacency(s: Tensor2D, { edges, neighbours }: Settings): Tensor2D {
  const [n] = s.shape;
  const [ranked, kept] =
    edges === 'median' ? [s.reshape([1, -1]), Math.ceil((n * n) / 2)] : [s, Math.min(n, neighbours + 1)];
  const weakest = tf.topk(ranked, kept).values.min(1, true);
  return blocks(s.mul(s.greaterEqual(weakest).cast('float32')), identity(n));
}
