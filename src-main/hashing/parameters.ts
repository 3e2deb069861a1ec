import type { Tensor2D, Variable } from '@tensorflow/tfjs';
import type { Random } from '../system/random.ts';
import { tf } from './autograd.ts';
import { randomNormal } from './tensorflow.ts';

/** Makes a model's matrices, and owns them. */
export class Parameters implements Disposable {
  readonly #all: Variable[] = [];
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  get trainable(): Variable[] {
    return this.#all.filter(({ trainable }) => trainable);
  }

  from(start: () => Tensor2D, trainable = true): Tensor2D {
    const variable = tf.tidy(() => start().variable(trainable));
    this.#all.push(variable);
    return variable;
  }

  /** Random, and scaled so that inputs of unit variance give outputs of `gain` deviation. */
  weight(inputs: number, outputs: number, gain = 0.5): Tensor2D {
    return this.from(() => randomNormal(inputs, outputs, gain / Math.sqrt(inputs), this.#random));
  }

  zeros(rows: number, columns: number): Tensor2D {
    return this.from(() => tf.zeros([rows, columns]));
  }

  [Symbol.dispose](): void {
    tf.dispose(this.#all);
  }
}
