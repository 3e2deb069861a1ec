import type { Scalar, Variable } from '@tensorflow/tfjs';
import { tf } from './autograd.ts';

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.99, 1e-8];

/** Adam with decoupled weight decay and a rate for each step, neither of which TF.js's own has. */
export class AdamW implements Disposable {
  readonly #slots: { variable: Variable; mean: Variable; meanSquare: Variable }[];
  readonly #weightDecay: number;
  #steps = 0;

  constructor(variables: Variable[], weightDecay: number) {
    const zerosLike = (variable: Variable) => tf.tidy(() => tf.zerosLike(variable).variable(false));
    this.#slots = variables.map((variable) => ({
      variable,
      mean: zerosLike(variable),
      meanSquare: zerosLike(variable),
    }));
    this.#weightDecay = weightDecay;
  }

  /** Takes one step down the loss, and returns the loss before it. */
  minimise(loss: () => Scalar, rate: number): Scalar {
    this.#steps++;
    const stepSize = (rate * Math.sqrt(1 - BETA_2 ** this.#steps)) / (1 - BETA_1 ** this.#steps);
    return tf.tidy(() => {
      const { value, grads } = tf.variableGrads(
        loss,
        this.#slots.map(({ variable }) => variable),
      );
      for (const { variable, mean, meanSquare } of this.#slots) {
        const gradient = grads[variable.name];
        if (!gradient) continue;
        mean.assign(mean.mul(BETA_1).add(gradient.mul(1 - BETA_1)));
        meanSquare.assign(meanSquare.mul(BETA_2).add(gradient.mul(gradient).mul(1 - BETA_2)));
        const change = mean.div(meanSquare.sqrt().add(EPSILON)).mul(stepSize);
        variable.assign(variable.mul(1 - rate * this.#weightDecay).sub(change));
      }
      return value;
    });
  }

  [Symbol.dispose](): void {
    tf.dispose(this.#slots.flatMap(({ mean, meanSquare }) => [mean, meanSquare]));
  }
}

/** The share of the peak rate at a point of training in (0, 1): a short climb, then half a cosine. */
export function oneCycle(position: number): number {
  const climb = 0.15;
  return position < climb ? position / climb : (1 + Math.cos((Math.PI * (position - climb)) / (1 - climb))) / 2;
}
