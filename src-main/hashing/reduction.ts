import type { Matrix } from '../system/matrix.ts';
import { Random } from '../system/random.ts';
import type { Heads } from './hash-functions.ts';
import type { Head } from './head.ts';
import { centred, covaryingSubspace } from './linear-algebra.ts';
import { type Modality, OTHER, perModality } from './modality.ts';
import { toMatrix, toTensor, withTensors } from './tensorflow.ts';

export interface Reduction {
  pairs: Record<Modality, Matrix>;
  /** Turns heads trained on the reduced pairs into the same functions of the original features. */
  restore: (heads: Heads) => Heads;
}

/**
 * Keeps the directions of wide features that vary most with the other modality, since a code has no use for what only
 * one side can see. Zero components keeps them all.
 */
export function reduce(pairs: Record<Modality, Matrix>, components: number): Reduction {
  const bases = perModality((modality) => {
    const [own, other] = [pairs[modality], pairs[OTHER[modality]]];
    if (components === 0 || own.columns <= components) return undefined;
    // A narrow partner cannot tell so many directions, and the principal ones are kept.
    const partner = other.columns < components ? own : other;
    return withTensors(() =>
      toMatrix(covaryingSubspace(centred(toTensor(own)), centred(toTensor(partner)), components, new Random(0))),
    );
  });
  return {
    pairs: perModality((modality) => (bases[modality] ? product(pairs[modality], bases[modality]) : pairs[modality])),
    restore: (heads) =>
      perModality((modality) => (bases[modality] ? widen(heads[modality], bases[modality]) : heads[modality])),
  };
}

const product = (a: Matrix, b: Matrix) => withTensors(() => toMatrix(toTensor(a).matMul(toTensor(b))));

/** `basis` is [features, components], with orthonormal columns. */
function widen(head: Head<Matrix>, basis: Matrix): Head<Matrix> {
  const mean = product(basis, { ...head.mean, rows: basis.columns, columns: 1 });
  return {
    ...head,
    mean: { ...mean, rows: 1, columns: basis.rows },
    linear: product(basis, head.linear),
    hidden: product(basis, head.hidden),
  };
}
