import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../system/random.ts';
import { tf } from './autograd.ts';
import { randomNormal } from './tensorflow.ts';

// Everything here is made of matrix products, which every back end does quickly. TF.js has no SVD or eigensolver.

/** Applies `step` to a tensor `times` over, freeing each result but the last. */
export function iterate(start: Tensor2D, times: number, step: (current: Tensor2D) => Tensor2D): Tensor2D {
  let current = start.clone();
  for (let time = 0; time < times; time++) {
    const previous = current;
    current = tf.tidy(() => step(previous));
    previous.dispose();
  }
  return current;
}

/** Each row scaled to unit length. A row of zeros stays as it is. */
export const unitRows = (x: Tensor2D): Tensor2D => x.mul(x.square().sum(1, true).add(1e-12).rsqrt());

/** The cosine of each row of `a` with each row of `b`. */
export const cosine = (a: Tensor2D, b: Tensor2D): Tensor2D => unitRows(a).matMul(unitRows(b).transpose());

/** aᵀb */
export const crossProduct = (a: Tensor2D, b: Tensor2D): Tensor2D => a.transpose().matMul(b);

/**
 * The matrix with orthonormal columns that is closest to `x` (its polar factor), by Newton-Schulz iteration. Each of
 * the first steps lifts the small singular values by 2.5 and keeps all within (0, 1]; the last ones settle them at 1.
 */
export function orthonormalise(x: Tensor2D, liftingSteps = 8): Tensor2D {
  const step = (gain: number) => (q: Tensor2D) =>
    q.mul(1.5 * gain).sub<Tensor2D>(q.matMul(crossProduct(q, q).mul(0.5 * gain ** 3)));
  return tf.tidy(() => {
    // The fourth root of the sum of σ⁴ bounds the largest singular value more tightly than the Frobenius norm does.
    const rough = x.div<Tensor2D>(x.norm().add(1e-30));
    const scaled = rough.div<Tensor2D>(crossProduct(rough, rough).norm().sqrt().add(1e-30));
    return iterate(iterate(scaled, liftingSteps, step(1.65)), 7, step(1));
  });
}

/** An orthonormal basis, [columns, size], of the directions in which centred rows vary most. */
export function principalSubspace(centred: Tensor2D, size: number, random: Random): Tensor2D {
  return tf.tidy(() => {
    const [, width] = centred.shape;
    const covariance = crossProduct(centred, centred);
    // Where there are fewer rows than directions wanted, the ridge keeps the rest of the basis random but whole.
    const ridge = covariance.norm().mul(1e-3).add(1e-6);
    const operator = covariance.add<Tensor2D>(tf.eye(width).mul(ridge));
    return iterate(randomNormal(width, size, 1, random), 4, (basis) => orthonormalise(operator.matMul(basis)));
  });
}
