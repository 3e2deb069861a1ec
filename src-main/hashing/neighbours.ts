import type { Tensor2D } from '@tensorflow/tfjs';
import { rowOf } from '../system/matrix.ts';
import { type Scored, topOf } from '../system/top-k.ts';
import { tf } from './autograd.ts';
import { toMatrix } from './tensorflow.ts';

const BLOCK = 512;

/** For each query, the rows of `items` with the largest dot products. It works in blocks, so nothing is n × n. */
export function nearestRows(queries: Tensor2D, items: Tensor2D, count: number): Scored[][] {
  const transposed = items.transpose();
  const nearest: Scored[][] = [];
  for (let start = 0; start < queries.shape[0]; start += BLOCK) {
    tf.tidy(() => {
      const scores = toMatrix(queries.slice(start, Math.min(BLOCK, queries.shape[0] - start)).matMul(transposed));
      for (let row = 0; row < scores.rows; row++) nearest.push(topOf(rowOf(scores, row), count));
    });
  }
  transposed.dispose();
  return nearest;
}
