import type { NamedTensorMap, Scalar, Tensor1D, Variable } from '@tensorflow/tfjs';
import { tf } from './autograd.ts';

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.99, 1e-8];

/**
 * Smaller variables are updated together, as one vector, since on a GPU or in native TensorFlow it is the number of
 * operations that costs. Larger ones go alone, since wasm copies a whole vector for each part that is split from it.
 */
const ALONE_FROM = 16_384;

const flatten = (tensors: tf.Tensor[]) => tf.concat(tensors.map((tensor) => tensor.flatten()));

/** The running means are of the variables' gradients, end to end. */
interface Group extends Record<'mean' | 'meanSquare', Tensor1D & Variable> {
  variables: Variable[];
}

/** Adam with decoupled weight decay and a rate for each step, neither of which TF.js's own has. */
export class AdamW implements Disposable {
  readonly #variables: Variable[];
  readonly #groups: Group[];
  readonly #weightDecay: number;
  #steps = 0;

  constructor(variables: Variable[], weightDecay: number) {
    this.#variables = variables;
    this.#weightDecay = weightDecay;
    const groups = Map.groupBy(variables, ({ size, name }) => (size < ALONE_FROM ? 'small' : name));
    this.#groups = [...groups.values()].map((members) => {
      const zeros = () => tf.tidy(() => tf.zerosLike(flatten(members)).variable(false));
      return { variables: members, mean: zeros(), meanSquare: zeros() };
    });
  }

  /** Takes one step down the loss, and returns the loss before it. */
  minimise(loss: () => Scalar, rate: number): Scalar {
    this.#steps++;
    return tf.tidy(() => {
      const { value, grads } = tf.variableGrads(loss, this.#variables);
      for (const group of this.#groups) this.#update(group, grads, rate);
      return value;
    });
  }

  #update({ variables, mean, meanSquare }: Group, gradients: NamedTensorMap, rate: number): void {
    const stepSize = (rate * Math.sqrt(1 - BETA_2 ** this.#steps)) / (1 - BETA_1 ** this.#steps);
    const gradient = flatten(variables.map((variable) => gradients[variable.name] ?? tf.zerosLike(variable)));
    mean.assign(mean.mul(BETA_1).add(gradient.mul(1 - BETA_1)));
    meanSquare.assign(meanSquare.mul(BETA_2).add(gradient.mul(gradient).mul(1 - BETA_2)));
    const change = mean.div(meanSquare.sqrt().add(EPSILON)).mul(stepSize);
    const decayed = flatten(variables).mul(1 - rate * this.#weightDecay);
    const sizes = variables.map(({ size }) => size);
    const parts = tf.split(decayed.sub(change), sizes);
    variables.forEach((variable, index) => variable.assign(parts[index]!.reshape(variable.shape)));
  }

  [Symbol.dispose](): void {
    for (const { mean, meanSquare } of this.#groups) tf.dispose([mean, meanSquare]);
  }
}

/** The share of the peak rate at a point of training in (0, 1): a short climb, then half a cosine. */
export function oneCycle(position: number): number {
  const climb = 0.15;
  return position < climb ? position / climb : (1 + Math.cos((Math.PI * (position - climb)) / (1 - climb))) / 2;
}
