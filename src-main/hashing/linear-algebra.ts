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

/** tf.eye fills its buffer through a slow, general setter. */
export function identity(size: number): Tensor2D {
  const values = new Float32Array(size * size);
  for (let i = 0; i < size; i++) values[i * size + i] = 1;
  return tf.tensor2d(values, [size, size]);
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
export function principalSubspace(rows: Tensor2D, size: number, random: Random): Tensor2D {
  return tf.tidy(() => {
    const [, width] = rows.shape;
    const covariance = crossProduct(rows, rows);
    // Where there are fewer rows than directions wanted, the ridge keeps the rest of the basis random but whole.
    const ridge = covariance.norm().mul(1e-3).add(1e-6);
    const operator = covariance.add<Tensor2D>(identity(width).mul(ridge));
    return iterate(randomNormal(width, size, 1, random), 4, (basis) => orthonormalise(operator.matMul(basis)));
  });
}

/** The same for the directions in which they vary most with their partners' rows (partial least squares). */
export function covaryingSubspace(rows: Tensor2D, partners: Tensor2D, size: number, random: Random): Tensor2D {
  return tf.tidy(() => {
    const covariance = crossProduct(rows, partners);
    const trace = covariance.norm().mul(1e-4).add(1e-12);
    return iterate(orthonormalise(randomNormal(rows.shape[1], size, 1, random), 2), 3, (basis) => {
      const partnerBasis = orthonormalise(crossProduct(covariance, basis));
      // Where the rows are few, a trace of the last basis keeps this one whole.
      return orthonormalise(covariance.matMul(partnerBasis).add(basis.mul(trace)), 10);
    });
  });
}

/** The square root of a positive definite matrix, and its inverse, by the coupled Newton-Schulz iteration. */
export function squareRoots(matrix: Tensor2D, steps: number): { root: Tensor2D; inverseRoot: Tensor2D } {
  return tf.tidy(() => {
    const [norm, one] = [matrix.norm(), identity(matrix.shape[0])];
    const both = iterate(tf.concat([matrix.div<Tensor2D>(norm), one]), steps, (stacked) => {
      const [y, z] = tf.split<Tensor2D>(stacked, 2) as [Tensor2D, Tensor2D];
      const correction = one.mul(1.5).sub<Tensor2D>(z.matMul(y).mul(0.5));
      return tf.concat([y.matMul(correction), correction.matMul(z)]);
    });
    const [y, z] = tf.split<Tensor2D>(both, 2);
    return { root: y!.mul<Tensor2D>(norm.sqrt()), inverseRoot: z!.div<Tensor2D>(norm.sqrt()) };
  });
}

/** xᵀx, plus `share` of its mean eigenvalue in every direction, which makes it positive definite. */
export function ridgedGram(x: Tensor2D, share: number): Tensor2D {
  const [, width] = x.shape;
  return crossProduct(x, x).add(
    identity(width).mul(
      x
        .square()
        .sum()
        .mul(share / width)
        .add(1e-6),
    ),
  );
}

export const centred = (x: Tensor2D): Tensor2D => x.sub(x.mean(0, true));

/** The linear map from `x` to `y` with the least squared error, under a slight ridge. */
export function leastSquares(x: Tensor2D, y: Tensor2D): Tensor2D {
  return tf.tidy(() => {
    const { inverseRoot } = squareRoots(ridgedGram(x, 0.01), 16);
    return inverseRoot.matMul(inverseRoot.matMul(crossProduct(x, y)));
  });
}

/** Stretches each direction by the fourth root of how much these centred rows vary along it. */
export const varianceWeighting = (rows: Tensor2D): Tensor2D =>
  tf.tidy(() => squareRoots(squareRoots(ridgedGram(rows, 0.05), 14).root, 9).root);
