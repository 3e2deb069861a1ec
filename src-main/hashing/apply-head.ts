import type { Tensor2D } from '@tensorflow/tfjs-core';
import type { Head } from './head.ts';
import { silu } from './silu.ts';
import { tf } from './tensorflow.ts';

export const standardise = (head: Pick<Head, 'mean' | 'scale'>, features: Tensor2D): Tensor2D =>
  tf.mul(tf.sub(features, head.mean), head.scale);

export const hiddenLayer = (head: Head, x: Tensor2D): Tensor2D =>
  silu(tf.add(tf.matMul(x, head.hidden), head.hiddenBias));

/** From standardised features to real values, [items, bits], whose signs are the codes. */
export function applyHead(head: Head, x: Tensor2D, hidden = hiddenLayer(head, x)): Tensor2D {
  return tf.add(tf.add(tf.matMul(x, head.linear), tf.matMul(hidden, head.output)), head.bias);
}

/** Outputs as a code of ±1. */
export const plusOrMinus = (outputs: Tensor2D): Tensor2D =>
  tf.sub(tf.mul(tf.cast(tf.greaterEqual(outputs, 0), 'float32'), 2), 1);
