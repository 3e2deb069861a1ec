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
    const codes = plusOrMinus(applyHead(head, standardise(head, features)));
    const decoder = leastSquares(centred(codes), centred(features));
    const missed = features.sub<Tensor2D>(codes.matMul(decoder));

    const weighting = varianceWeighting(centred(toTensor(texts)));
    const directions = weighting.matMul(principalSubspace(centred(missed).matMul(weighting), EXTRA_BITS, random));
    const allBits = tf.concat([codes, plusOrMinus(centred(missed).matMul(directions))], 1);
    const takenAway = tf.concat([decoder, missed.mean<Tensor2D>(0, true)]).matMul(directions);
    return {
      projection: toMatrix(tf.concat([directions, takenAway.neg<Tensor2D>()])),
      decoder: toMatrix(leastSquares(centred(allBits), centred(features))),
    };
  });
}
