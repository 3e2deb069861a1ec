import type { Tensor2D } from '@tensorflow/tfjs';
import type { Matrix } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';
import { applyHead, plusOrMinus, standardise } from './apply-head.ts';
import { tf } from './autograd.ts';
import { type Head, mapHead } from './head.ts';
import { centred, leastSquares, principalSubspace, varianceWeighting } from './linear-algebra.ts';
import { EXTRA_BITS, type Refiner } from './refiner.ts';
import { toMatrix, toTensor, withTensors } from './tensorflow.ts';

/**
 * The further bits are the signs of what is left of each image once its learnt code is decoded, in the directions in
 * which both that and the texts vary most. As many more bits of the image itself would mostly repeat the learnt ones.
 */
export function fitRefiner(stored: Head<Matrix>, images: Matrix, texts: Matrix, random: Random): Refiner {
  return withTensors(() => {
    const [head, features] = [mapHead(stored, toTensor), toTensor(images)];
    const codes = tf.tidy(() => plusOrMinus(applyHead(head, standardise(head, features))));
    const decoderOf = (bits: Tensor2D) => tf.tidy(() => leastSquares(centred(bits), centred(features)));
    const decoder = decoderOf(codes);
    const { missed, offset } = tf.tidy(() => {
      const rest = features.sub<Tensor2D>(codes.matMul(decoder));
      return { missed: centred(rest), offset: rest.mean<Tensor2D>(0, true) };
    });
    const directions = tf.tidy(() => {
      const weighting = varianceWeighting(centred(toTensor(texts)));
      return tf.matMul<Tensor2D>(weighting, principalSubspace(missed.matMul(weighting), EXTRA_BITS, random));
    });
    const allBits = tf.tidy(() => tf.concat([codes, plusOrMinus(missed.matMul(directions))], 1));
    const takenAway = tf.concat([decoder, offset]).matMul(directions);
    return {
      projection: toMatrix(tf.concat<Tensor2D>([directions, takenAway.neg<Tensor2D>()])),
      decoder: toMatrix(decoderOf(allBits)),
    };
  });
}
