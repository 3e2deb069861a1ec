import type { Matrix } from '../system/matrix.ts';
import { tf } from './autograd.ts';
import { nearestRows } from './neighbours.ts';
import { toTensor } from './tensorflow.ts';
import type { TrainingSet } from './ucgkanh/train.ts';

export interface LibrarySample {
  images: Matrix;
  captions: Matrix;
  /** For each image, its rows of `captions`, if it has any. */
  captionsOf: number[][];
  vocabulary: Matrix;
}

/** How many vocabulary terms stand in for a photo's captions. */
const TERMS_A_PHOTO = 16;

/** Pairs each photo with its captions, or, if it has none, with the vocabulary terms that fit it best. */
export function libraryPairs({ images, captions, captionsOf, vocabulary }: LibrarySample): TrainingSet {
  const data = new Float32Array(captions.data.length + vocabulary.data.length);
  data.set(captions.data);
  data.set(vocabulary.data, captions.data.length);
  const closest = tf.tidy(() =>
    nearestRows(toTensor(images), toTensor(vocabulary), TERMS_A_PHOTO).map((terms) =>
      terms.map(({ id }) => captions.rows + id),
    ),
  );
  return {
    image: images,
    text: { rows: captions.rows + vocabulary.rows, columns: vocabulary.columns, data },
    partners: captionsOf.map((own, image) => (own.length > 0 ? own : closest[image]!)),
  };
}
