import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from './tensorflow.ts';

export const silu = <Values extends Tensor>(x: Values): Values => tf.mul(x, tf.sigmoid(x));
