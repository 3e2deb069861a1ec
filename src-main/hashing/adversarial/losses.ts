import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { sign, tf } from '../autograd.ts';
import { cosine } from '../linear-algebra.ts';
import type { Modality } from '../modality.ts';
import { crossEntropy } from '../ucgkanh/losses.ts';
import type { AdversarialSettings } from './settings.ts';

type Both = Record<Modality, Tensor2D>;

/** The mean of log(1 + e^x) − target · x. Targets are constants. Its own gradient is several times faster than TF.js's. */
export const logisticLoss = (logits: Tensor2D, targets: Tensor2D): Scalar =>
  tf.customGrad((input, save) => {
    const x = input as Tensor2D;
    (save as tf.GradSaveFunc)([x.sigmoid().sub(targets)]);
    const softplus = x.relu().sub(x.abs().sigmoid().log());
    return {
      value: softplus.sub(x.mul(targets)).mean<Scalar>(),
      gradFunc: (dy: Scalar, [error]: tf.Tensor[]) => error!.mul(dy.div(x.size)),
    };
  })(logits);

/** S, [images, texts]: 1 where they share a label. */
export const similarityOf = ({ image, text }: Both): Tensor2D => tf.clipByValue(image.matMul(text.transpose()), 0, 1);

/** Θ, [images, texts]: the log odds that an image and a text share a label. */
export function theta({ image, text }: Both, { sharpness, offset }: AdversarialSettings): Tensor2D {
  const factor = sharpness === null ? 1 / 2 : sharpness / image.shape[1];
  return image.mul<Tensor2D>(factor).matMul(text.transpose()).sub(offset);
}

/** Eq. 14's L_p: −Σ(SΘ − log(1 + e^Θ)), over n². */
export const pairwiseLoss = (codes: Both, similar: Tensor2D, settings: AdversarialSettings): Scalar =>
  logisticLoss(theta(codes, settings), similar);

/** Eq. 14's L_q: ‖B − H_v‖² + ‖B − H_t‖², over n². B = sign(H_v + H_t) is the best B for these codes, and a constant. */
export function quantisationLoss({ image, text }: Both): Scalar {
  const unified = sign(image.add(text));
  const distance = (codes: Tensor2D) => codes.sub(unified).square().sum();
  return distance(image)
    .add(distance(text))
    .div(image.shape[0] ** 2);
}

const CLOSEST_TEMPERATURE = 1 / 6;

/** Not in the paper: a query's closest codes should be relevant, both ways. Eq. 14 cares as much for the furthest. */
export function closestLoss({ image, text }: Both, similar: Tensor2D): Scalar {
  const weights = cosine(image, text)
    .mul(1 / CLOSEST_TEMPERATURE)
    .exp();
  const hits = weights.mul(similar);
  const surprise = (axis: number) => weights.sum(axis).div(hits.sum(axis)).log().mean();
  return surprise(0).add(surprise(1));
}

/** Not in the paper: a code should tell its item's labels. Both are [items, labels]. */
export const labelLoss = (logits: Tensor2D, labels: Tensor2D): Scalar =>
  crossEntropy(logits, labels.div(labels.sum(1, true)));
