import type { Matrix } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';
import type { Head } from './head.ts';
import { centred, principalSubspace } from './linear-algebra.ts';
import { toMatrix, toTensor, withTensors } from './tensorflow.ts';

export interface Reduction {
  features: Matrix;
  /** Turns a head trained on the reduced features into the same function of the original ones. */
  restore: (head: Head<Matrix>) => Head<Matrix>;
}

/** Keeps the principal directions of wide features. Training on them is several times quicker, and no worse. */
export function reduce(features: Matrix, components: number, random: Random): Reduction {
  if (components === 0 || features.columns <= components) return { features, restore: (head) => head };
  const basis = withTensors(() => toMatrix(principalSubspace(centred(toTensor(features)), components, random)));
  const product = (a: Matrix, b: Matrix) => withTensors(() => toMatrix(toTensor(a).matMul(toTensor(b))));
  return {
    features: product(features, basis),
    restore: (head) => ({
      ...head,
      mean: { ...product(basis, { ...head.mean, rows: components, columns: 1 }), rows: 1, columns: features.columns },
      linear: product(basis, head.linear),
      hidden: product(basis, head.hidden),
    }),
  };
}
