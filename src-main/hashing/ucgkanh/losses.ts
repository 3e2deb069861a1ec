import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { sign, tf } from '../autograd.ts';
import { cosine, identity } from '../linear-algebra.ts';

/** The mean over rows of the cross-entropy from softmax(logits) to target distributions, which are constants. */
export const crossEntropy = (logits: Tensor2D, targets: Tensor2D) =>
  tf.customGrad((input, save) => {
    const predicted = tf.softmax(input as Tensor2D);
    const [rows] = predicted.shape;
    (save as tf.GradSaveFunc)([predicted.sub(targets)]);
    return {
      value: predicted.add(1e-30).log().mul(targets).sum().div<Scalar>(-rows),
      gradFunc: (dy: Scalar, [error]: tf.Tensor[]) => error!.mul(dy.div(rows)),
    };
  })(logits);

/** Eq. 14: each image's code picks out its own text in the batch, and the reverse. Codes are [n, bits]. */
export function pairContrast(imageCodes: Tensor2D, textCodes: Tensor2D, temperature: number): Scalar {
  const logits = cosine(imageCodes, textCodes).div<Tensor2D>(temperature);
  const partners = identity(logits.shape[0]);
  return crossEntropy(logits, partners).add(crossEntropy(logits.transpose(), partners));
}

/** Eq. 16: each node's code picks out those that share a hyperedge with it. `positives` is [2n, 2n]. */
export function hyperedgeContrast(codes: Tensor2D, positives: Tensor2D, temperature: number): Scalar {
  const withoutSelf = cosine(codes, codes).div(temperature).sub(identity(codes.shape[0]).mul(1e9));
  return tf.softmax(withoutSelf).mul(positives).sum(1).add(1e-30).log().mean<Scalar>().neg();
}

/** Eq. 17's second term: how far relaxed codes are from their signs. */
export const quantisation = (codes: Tensor2D): Scalar => codes.sub(sign(codes)).square().mean();

/** The heads' codes, [2n, bits], approach the teacher's unified code for each pair, which is a constant here. */
export function imitation(headCodes: Tensor2D, teacherImage: Tensor2D, teacherText: Tensor2D): Scalar {
  const unified = sign(teacherImage.add(teacherText));
  return headCodes
    .sub(tf.concat([unified, unified]))
    .square()
    .mean();
}

/** Sharp enough that only the encoder's few best matches in a batch carry weight. */
const ENCODER_TEMPERATURE = 0.017;

/** Real-valued queries rank binary codes as the encoder ranks their items. `scores` is [queries, items]. */
export function rankingDistillation(queries: Tensor2D, codes: Tensor2D, scores: Tensor2D, scale: Tensor2D): Scalar {
  return crossEntropy(cosine(queries, codes).mul(scale), tf.softmax(scores.div<Tensor2D>(ENCODER_TEMPERATURE)));
}
