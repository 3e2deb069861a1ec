import { type Matrix, rowOf, stackRows, zeros } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { HashFunctions, type Heads } from '../hash-functions.ts';
import { identity } from '../linear-algebra.ts';
import { tanh } from '../autograd.ts';
import { toMatrix, toTensor, withTensors } from '../tensorflow.ts';
import type { LabelledSet } from './labelled-set.ts';
import { theta } from './losses.ts';
import { KEYWORD_PRESET } from './presets.ts';

const KEYWORDS_A_PICTURE = 3;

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
