import { indices, type Matrix, rowOf, stackRows, unitLength } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';
import { nearestRows } from './neighbours.ts';
import { tf, toTensor, withTensors } from './tensorflow.ts';
import type { TrainingSet } from './training-set.ts';

export interface Photos {
  images: Matrix;
  captions: Matrix;
  /** For each image, its rows of `captions`, if it has any. */
  captionsOf: number[][];
}

/** How many vocabulary terms can stand in for a photo's captions. */
const TERMS_A_PHOTO = 16;
/** People search in single words too, which codes trained on captions alone serve badly. */
const VOCABULARY_SHARE = 0.1;

/**
 * Pairs each photo with one of its captions or, if it has none, with a blend of two of the vocabulary terms that fit
 * it best. A blend is more like a sentence than a term is, and there are too many blends to learn by heart.
 */
export function libraryPairs(
  { images, captions, captionsOf }: Photos,
  vocabulary: Matrix,
  random: Random,
): TrainingSet {
  const closest = nearestRows(images, vocabulary, TERMS_A_PHOTO);
  const centre = withTensors(() => tf.mean(toTensor(vocabulary), 0).dataSync());

  function varyText(photo: number, random: Random): Float32Array {
    const own = captionsOf[photo]!;
    if (own.length > 0 && random.uniform() >= VOCABULARY_SHARE) return rowOf(captions, random.pick(own));
    const [a, b] = [0, 1].map(() => rowOf(vocabulary, random.pick(closest[photo]!).id)) as [Float32Array, Float32Array];
    return unitLength(a.map((value, at) => centre[at]! + (value + b[at]! - 2 * centre[at]!) * Math.SQRT1_2));
  }
  const texts = indices(images.rows).map((photo) => varyText(photo, random));
  return { image: images, text: stackRows(texts, images.columns), varyText };
}
