import type { Tensor2D } from '@tensorflow/tfjs';
import type { Matrix } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { sign, tf } from '../autograd.ts';
import type { Heads } from '../hash-functions.ts';
import { standardise } from '../apply-head.ts';
import { type Head, mapHead } from '../head.ts';
import { itqProjection } from '../itq.ts';
import { leastSquares, varianceWeighting } from '../linear-algebra.ts';
import { type Modality, perModality } from '../modality.ts';
import { randomNormal, toMatrix, toTensor, withTensors } from '../tensorflow.ts';
import type { Settings } from './settings.ts';

/** Centres a modality, and gives it unit variance overall. The floor keeps a library of one photo finite. */
function statistics(features: Tensor2D, { centre }: Settings): Pick<Head, 'mean' | 'scale'> {
  const mean = features.mean(0, true).mul<Tensor2D>(centre ? 1 : 0);
  const variance = features.sub(mean).square().mean().maximum(features.square().mean().mul(0.01).add(1e-12));
  return { mean, scale: variance.rsqrt().reshape([1, 1]) };
}

/**
 * Projections for search. The images' is ITQ, with each direction weighted by how much the texts vary along it, since
 * a bit that no query cares about is wasted. The texts' is the least-squares way back from codes to images, so that a
 * real-valued query scores a code as it would score the image.
 */
function searchProjections(
  inputs: Record<Modality, Tensor2D>,
  bits: number,
  random: Random,
): Record<Modality, Tensor2D> {
  const weighting = varianceWeighting(inputs.text);
  const image = tf.tidy(() => weighting.matMul<Tensor2D>(itqProjection(inputs.image.matMul(weighting), bits, random)));
  const codes = sign(inputs.image.matMul(image));
  // With few photos that way back is ill-defined, and a trace of the images' own projection completes it.
  const decoder = leastSquares(codes, inputs.image).transpose<Tensor2D>();
  const text = decoder.add<Tensor2D>(image.mul(decoder.norm().add(1e-6).div(image.norm()).mul(0.01)));
  const projections = { image, text };
  return perModality((modality) => {
    const projection = projections[modality];
    const spread = inputs[modality]
      .matMul(projection)
      .square()
      .mean()
      .maximum(projection.square().sum(0).mean().mul(0.01));
    return projection.mul<Tensor2D>(spread.rsqrt());
  });
}

/** Small starting weights measured better than the usual ones: the bits settle before they saturate. */
const GAIN = 0.1;

export function startingHeads(data: Record<Modality, Matrix>, settings: Settings, random: Random): Heads {
  const { bits, headWidth } = settings;
  const weights = (inputs: number, outputs: number, gain = GAIN) =>
    randomNormal(inputs, outputs, gain / Math.sqrt(inputs), random);
  return withTensors(() => {
    const features = perModality((modality) => toTensor(data[modality]));
    const standard = perModality((modality) => tf.tidy(() => statistics(features[modality], settings)));
    const inputs = perModality((modality) => tf.tidy(() => standardise(standard[modality], features[modality])));
    tf.dispose(features);
    const projections = settings.rankingWeight > 0 ? searchProjections(inputs, bits, random) : undefined;
    return perModality((modality) => {
      const { mean, scale } = standard[modality];
      const projection = projections?.[modality];
      const head: Head = {
        mean,
        scale,
        linear: projection ?? weights(data[modality].columns, bits),
        hidden: weights(data[modality].columns, headWidth, projection && 0.5),
        hiddenBias: tf.zeros([1, headWidth]),
        output: weights(headWidth, bits, projection && 0.01),
        bias: tf.zeros([1, bits]),
        queryBias: projection ? mean.mul(scale).matMul(projection) : tf.zeros([1, bits]),
      };
      return mapHead(head, toMatrix);
    });
  });
}
