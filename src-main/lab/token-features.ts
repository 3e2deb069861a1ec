import type { Tensor2D } from '@tensorflow/tfjs';
import { SEQUENCE_LENGTH } from '../encoders/token-encoder.ts';
import { centred, principalSubspace } from '../hashing/linear-algebra.ts';
import { tf, toMatrix, toTensor, useWasmBackend, withTensors } from '../hashing/tensorflow.ts';
import { indices, type Matrix, meanRow, rowOf, stackRows } from '../system/matrix.ts';
import { Random } from '../system/random.ts';
import { UserError } from '../system/user-error.ts';
import type { Dataset } from './datasets/dataset.ts';

/** The directions of a token that are kept, and how many training pairs choose them. */
const TOKEN_WIDTH = 192;
export const BASIS_SAMPLE = 2_000;

/** A pair's tokens take 14 KB, and are held twice, by the data set and by its split. The runtimes need 1.5 GB besides. */
const MOST_PAIRS = 50_000;

export function checkForTokens({ name, image, text, labels }: Dataset): void {
  if ('data' in image || 'data' in text)
    throw new UserError(
      `${name} has features of its own, and DenseNet and BERT need pictures and words. Leave out --features.`,
    );
  if (labels.length > MOST_PAIRS) {
    const [pairs, most] = [labels.length, MOST_PAIRS].map((count) => count.toLocaleString('en'));
    throw new UserError(
      `${name} has ${pairs} pairs, and the tokens of only ${most} fit in 4 GB. Leave out --features.`,
    );
  }
}

const tokensOf = (data: Float32Array): Matrix => ({
  rows: SEQUENCE_LENGTH,
  columns: data.length / SEQUENCE_LENGTH,
  data,
});

export const meanToken = (sequence: Float32Array): Float32Array => meanRow(tokensOf(sequence));

export const pooledTokens = (sequences: Matrix): Matrix =>
  stackRows(indices(sequences.rows).map((row) => meanToken(rowOf(sequences, row))));

/** The last third of each of BERT's tokens. */
export function topLayerOf(sequence: Float32Array): Float32Array {
  const tokens = tokensOf(sequence);
  return stackRows(indices(tokens.rows).map((row) => rowOf(tokens, row).subarray((2 * tokens.columns) / 3))).data;
}

/** Cuts tokens down to the directions in which items differ most. */
export class TokenNarrower implements Disposable {
  readonly #basis: Tensor2D;

  private constructor(basis: Tensor2D) {
    this.#basis = basis;
  }

  /** `means` has each sampled item's mean token. */
  static async fittedTo(means: Matrix): Promise<TokenNarrower> {
    await useWasmBackend();
    return new TokenNarrower(tf.tidy(() => principalSubspace(centred(toTensor(means)), TOKEN_WIDTH, new Random(0))));
  }

  narrow(sequence: Float32Array): Float32Array {
    return withTensors(() => toMatrix(toTensor(tokensOf(sequence)).matMul(this.#basis))).data;
  }

  [Symbol.dispose](): void {
    this.#basis.dispose();
  }
}
