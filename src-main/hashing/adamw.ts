import type { Scalar, Tensor1D, Variable } from '@tensorflow/tfjs';
import { tf } from './autograd.ts';

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.99, 1e-8];

const flatten = (tensors: tf.Tensor[]) => tf.concat(tensors.map((tensor) => tensor.flatten()));

/**
 * Adam with decoupled weight decay and a rate for each step, neither of which TF.js's own has. It updates all the
 * weights as one vector, since on a GPU or in native TensorFlow it is the number of operations that costs.
 */
export class AdamW implements Disposable {
  readonly #variables: Variable[];
  readonly #state: Record<'weights' | 'mean' | 'meanSquare', Tensor1D & Variable>;
  readonly #weightDecay: number;
  #steps = 0;

  constructor(variables: Variable[], weightDecay: number) {
    this.#variables = variables;
    this.#weightDecay = weightDecay;
    this.#state = tf.tidy(() => {
      const weights = flatten(variables).variable(false);
      return {
        weights,
        mean: tf.zerosLike(weights).variable(false),
        meanSquare: tf.zerosLike(weights).variable(false),
      };
    });
  }

  /** Takes one step down the loss, and returns the loss before it. */
  minimise(loss: () => Scalar, rate: number): Scalar {
    const { weights, mean, meanSquare } = this.#state;
    this.#steps++;
    const stepSize = (rate * Math.sqrt(1 - BETA_2 ** this.#steps)) / (1 - BETA_1 ** this.#steps);
    return tf.tidy(() => {
      const { value, grads } = tf.variableGrads(loss, this.#variables);
      const gradient = flatten(this.#variables.map((variable) => grads[variable.name] ?? tf.zerosLike(variable)));
      mean.assign(mean.mul(BETA_1).add(gradient.mul(1 - BETA_1)));
      meanSquare.assign(meanSquare.mul(BETA_2).add(gradient.mul(gradient).mul(1 - BETA_2)));
      const change = mean.div(meanSquare.sqrt().add(EPSILON)).mul(stepSize);
      weights.assign(weights.mul(1 - rate * this.#weightDecay).sub(change));
      const parts = tf.split(
        weights,
        this.#variables.map(({ size }) => size),
      );
      this.#variables.forEach((variable, index) => variable.assign(parts[index]!.reshape(variable.shape)));
      return value;
    });
  }

  [Symbol.dispose](): void {
    tf.dispose(this.#state);
  }
}

/** The share of the peak rate at a point of training in (0, 1): a short climb, then half a cosine. */
export function oneCycle(position: number): number {
  const climb = 0.15;
  return position < climb ? position / climb : (1 + Math.cos((Math.PI * (position - climb)) / (1 - climb))) / 2;
}
