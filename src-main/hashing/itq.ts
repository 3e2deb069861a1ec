import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../system/random.ts';
import { sign, tf } from './autograd.ts';
import { identity, iterate, orthonormalise, principalSubspace } from './linear-algebra.ts';

const ROUNDS = 12;

/**
 * Iterative quantisation (Gong and Lazebnik, 2011): the principal directions of centred rows, rotated so that taking
 * signs loses least. Gives a projection, [columns, bits].
 */
export function itqProjection(centred: Tensor2D, bits: number, random: Random): Tensor2D {
  return tf.tidy(() => {
    const basis = principalSubspace(centred, bits, random);
    const projected = centred.matMul(basis);
    const transposed = projected.transpose<Tensor2D>();
    const rotation = iterate(identity(bits), ROUNDS, (current) => {
      const agreement = transposed.matMul(sign(projected.matMul(current)));
      // A trace of the last rotation decides the directions in which the rows do not vary.
      return orthonormalise(agreement.add(current.mul(agreement.norm().mul(1e-3).add(1e-6))));
    });
    return basis.matMul(rotation);
  });
}
