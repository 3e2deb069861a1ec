import type { Tensor2D } from '@tensorflow/tfjs';
import { type Matrix, rowOf, stackRows, zeros } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { HashFunctions, type Heads } from '../hash-functions.ts';
import { centred, identity, ridgedGram, squareRoots } from '../linear-algebra.ts';
import { tanh } from '../autograd.ts';
import { toMatrix, toTensor, withTensors } from '../tensorflow.ts';
import { hasAttention } from './attention.ts';
import type { LabelledSet } from './labelled-set.ts';
import { theta } from './losses.ts';
import { KEYWORD_PRESET } from './presets.ts';

const KEYWORDS_A_PICTURE = 3;
const [RIDGE, ROOT_STEPS] = [0.03, 20];

/**
 * A pair is a picture and one of its keywords, which is a text of one word with that keyword as its only label. So
 * Eq. 14's Θ becomes the log odds that a picture has a keyword. Keywords go by number, since names mean nothing to SigLIP.
 */
export function keywordPairs(
  pictures: Matrix,
  keywordsOf: number[][],
  keywordCount: number,
  random: Random,
): LabelledSet {
  const pairs = keywordsOf.flatMap((keywords, picture) =>
    random.sample(keywords, KEYWORDS_A_PICTURE).map((keyword) => ({ picture, keyword })),
  );
  const text = zeros(pairs.length, keywordCount);
  pairs.forEach(({ keyword }, pair) => (rowOf(text, pair)[keyword] = 1));
  return {
    image: stackRows(pairs.map(({ picture }) => rowOf(pictures, picture))),
    text,
    tokens: 1,
    labels: { image: pairs.map(({ picture }) => keywordsOf[picture]!), text: pairs.map(({ keyword }) => [keyword]) },
    labelCount: keywordCount,
  };
}

/** Θ, [pictures, keywords], from relaxed codes. The wasm back end must be in use. */
export function keywordOdds(heads: Heads, pictures: Matrix): Matrix {
  using functions = new HashFunctions(heads);
  return withTensors(() => {
    const keywords = toMatrix(identity(heads.text.mean.columns));
    const image = tanh(toTensor(functions.outputs('image', pictures)));
    const text = tanh(toTensor(functions.outputs('text', keywords)));
    return toMatrix(theta({ image, text }, KEYWORD_PRESET));
  });
}

/**
 * The same heads, with a text side that takes any text's embedding. It reads that as the mix of keywords whose
 * `embeddings`, [keywords, features], add up most nearly to it. The wasm back end must be in use.
 */
export function readingAnyText({ image, text }: Heads, embeddings: Matrix): Heads {
  if (!hasAttention(text)) throw new Error('These heads are not the adversarial method’s.');
  return withTensors(() => {
    const mean = toTensor(text.mean).matMul<Tensor2D>(toTensor(embeddings));
    const directions = centred(toTensor(embeddings)).transpose<Tensor2D>();
    const { inverseRoot } = squareRoots(ridgedGram(directions, RIDGE), ROOT_STEPS);
    // Ridge regression, [features, keywords]. It is linear, and so joins the first layer.
    const toMix = directions.matMul(inverseRoot).matMul(inverseRoot);
    const projection = toMatrix(toMix.matMul<Tensor2D>(toTensor(text.projection)));
    return { image, text: { ...text, mean: toMatrix(mean), projection } };
  });
}
