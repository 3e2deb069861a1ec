import type { Tensor2D } from '@tensorflow/tfjs';
import { tf } from '../autograd.ts';
import { silu } from '../head.ts';

/** The centres of the five cubic B-splines, one unit apart. Layer normalisation keeps most values between them. */
export const SPLINE_CENTRES = [-2, -1, 0, 1, 2];

export interface GraphKanLayer {
  /** [width, width] */
  query: Tensor2D;
  key: Tensor2D;
  weight: Tensor2D;
  /** [1, width] */
  bias: Tensor2D;
  /** For each spline, [1, width]: a coefficient a channel. */
  splines: Tensor2D[];
}

function layerNorm(z: Tensor2D): Tensor2D {
  const centred = z.sub(z.mean(1, true));
  return centred.mul(centred.square().mean(1, true).add(1e-5).rsqrt());
}

/** Eq. 6: each node's attention over its neighbours. Adding log A weighs edges, and shuts out all other nodes. */
export function attention(layer: GraphKanLayer, y: Tensor2D, logAdjacency: Tensor2D): Tensor2D {
  const queries = y.matMul(layer.query).mul(1 / Math.sqrt(y.shape[1]));
  return tf.softmax(queries.matMul(y.matMul(layer.key).transpose()).add<Tensor2D>(logAdjacency));
}

/** The cubic B-spline centred on zero, with its derivative written out: a third of the work of tracing it. */
export const cubicSpline = tf.customGrad((input, save) => {
  const x = input as Tensor2D;
  const outer = tf.relu(tf.sub(2, x.abs()));
  const inner = tf.relu(outer.sub(1));
  const [outerSquared, innerSquared] = [outer.mul(outer), inner.mul(inner).mul(4)];
  // The clipped term is sign(x) / 2, made of operations that the wasm back end does with SIMD.
  (save as tf.GradSaveFunc)([innerSquared.sub(outerSquared).mul(x.mul(1e6).clipByValue(-0.5, 0.5))]);
  return {
    value: outerSquared.mul(outer).sub(innerSquared.mul(inner)).div<Tensor2D>(6),
    gradFunc: (dy: Tensor2D, [slope]: tf.Tensor[]) => dy.mul(slope!),
  };
});

/** Eq. 12: the learned activation φ, as SiLU plus a sum of B-splines. */
export function kanActivation(layer: GraphKanLayer, y: Tensor2D): Tensor2D {
  const terms = SPLINE_CENTRES.map((centre, k) => cubicSpline(y.sub(centre)).mul<Tensor2D>(layer.splines[k]!));
  return terms.reduce((sum, term) => sum.add(term), silu(y));
}

/** Eq. 11: each node adds its neighbours' messages to itself. Nodes are [2n, width]. */
export function graphKan(layer: GraphKanLayer, z: Tensor2D, logAdjacency: Tensor2D): Tensor2D {
  const y = layerNorm(z);
  const messages = attention(layer, y, logAdjacency).matMul(kanActivation(layer, y));
  return z.add(messages.matMul(layer.weight)).add(layer.bias);
}
