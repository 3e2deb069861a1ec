import type { Tensor2D } from '@tensorflow/tfjs';
import type { Matrix } from '../system/matrix.ts';
import { Random } from '../system/random.ts';
import { tf } from './autograd.ts';
import type { Heads } from './hash-functions.ts';
import { mapHead } from './head.ts';
import { itqProjection } from './itq.ts';
import { centred, crossProduct, identity, orthonormalise } from './linear-algebra.ts';
import { type Modality, perModality } from './modality.ts';
import { randomNormal, toMatrix, toTensor, withTensors } from './tensorflow.ts';

interface Request {
  method: 'itq' | 'lsh' | 'exact';
  data: Record<Modality, Matrix>;
  /** Whether an image and a text can be compared as they are. */
  shareSpace: boolean;
  bits: number;
  seed: number;
}

/**
 * The baselines know one space. Features from two are joined in the narrower: the wider is turned onto it by the
 * orthogonal map that best fits the pairs (Procrustes).
 */
function intoOneSpace(features: Record<Modality, Tensor2D>, shareSpace: boolean): Record<Modality, Tensor2D> {
  const [wide, narrow] =
    features.image.shape[1] >= features.text.shape[1] ? (['image', 'text'] as const) : (['text', 'image'] as const);
  const unchanged = identity(features[narrow].shape[1]);
  const turned = shareSpace
    ? unchanged
    : orthonormalise(crossProduct(centred(features[wide]), centred(features[narrow])), 12);
  return perModality((modality) => (modality === wide ? turned : unchanged));
}

/** A baseline as a pair of linear heads. For `exact` their outputs are compared by cosine, and no signs are taken. */
export function fitBaseline({ method, data, shareSpace, bits, seed }: Request): Heads {
  const random = new Random(seed);
  return withTensors(() => {
    const features = perModality((modality) => toTensor(data[modality]));
    const maps = intoOneSpace(features, shareSpace);
    const joined = perModality((modality) => centred(features[modality]).matMul(maps[modality]));
    const scales = perModality((modality) =>
      joined[modality].square().mean().add(1e-20).rsqrt().reshape<Tensor2D>([1, 1]),
    );
    const [, width] = joined.image.shape;
    const projection = {
      exact: () => identity(width),
      lsh: () => randomNormal(width, bits, 1, random),
      itq: () =>
        itqProjection(
          tf.concat([joined.image.mul<Tensor2D>(scales.image), joined.text.mul<Tensor2D>(scales.text)]),
          bits,
          random,
        ),
    }[method]();
    const [, outputs] = projection.shape;
    // An encoder's own cosine is between features as they are, uncentred.
    const centring = method === 'exact' && shareSpace ? 0 : 1;
    return perModality((modality) => {
      const head = {
        mean: features[modality].mean(0, true).mul<Tensor2D>(centring),
        scale: scales[modality],
        linear: maps[modality].matMul(projection),
        hidden: tf.zeros<tf.Rank.R2>([data[modality].columns, 1]),
        hiddenBias: tf.zeros<tf.Rank.R2>([1, 1]),
        output: tf.zeros<tf.Rank.R2>([1, outputs]),
        bias: tf.zeros<tf.Rank.R2>([1, outputs]),
        queryBias: tf.zeros<tf.Rank.R2>([1, outputs]),
      };
      return mapHead(head, toMatrix);
    });
  });
}
