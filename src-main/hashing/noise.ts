import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../system/random.ts';
import { tf } from './autograd.ts';

const FULL_NOISE_WIDTH = 320;

/** Drawn here, and not by the back end, so that every back end sees the same. Uniform noise is the quickest to draw. */
export function withNoise(x: Tensor2D, deviation: number, random: Random): Tensor2D {
  if (deviation === 0) return x;
  // Narrow features have less to spare, and get less.
  const range = Math.sqrt(12) * deviation * Math.min(1, x.shape[1] / FULL_NOISE_WIDTH) ** 0.25;
  const noise = new Float32Array(x.size);
  for (let i = 0; i < noise.length; i++) noise[i] = (random.uniform() - 0.5) * range;
  return x.add(tf.tensor2d(noise, x.shape));
}
