import type { Tensor2D } from '@tensorflow/tfjs';
import { tf } from '../autograd.ts';
import { silu } from '../silu.ts';
import { identity } from '../linear-algebra.ts';
import type { Settings } from './settings.ts';

/** The centres of the five cubic B-splines, one unit apart. Layer normalisation keeps most values between them. */
export const SPLINE_CENTRES = [-2, -1, 0, 1, 2];

export interface GraphKanLayer {
  /** [width, width] */
  query: Tensor2D;
  key: Tensor2D;
  weight: Tensor2D;
  /** [1, width] */
  bias: Tensor2D;
  /** [1, 5 × width]: for each spline in turn, a coefficient a channel. */
  splines: Tensor2D;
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

/** The cubic B-spline centred on zero, with its derivative written out, which is less work than tracing it. */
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

/** Eq. 12: Σ c_k B_k(x). */
function splineSum({ splines }: GraphKanLayer, x: Tensor2D): Tensor2D {
  const [, width] = x.shape;
  // Copying the channels once for each spline, and adding the copies up again, are both products with [I I I I I].
  const copies = identity(width).tile<Tensor2D>([1, SPLINE_CENTRES.length]);
  const centres = tf.tensor2d([SPLINE_CENTRES.flatMap((centre) => Array<number>(width).fill(centre))]);
  return cubicSpline(x.matMul(copies).sub(centres)).mul(splines).matMul(copies.transpose());
}

/** Eq. 11's sum as printed: a spline of z_u − z_v for every two nodes. */
function edgeMessages(layer: GraphKanLayer, y: Tensor2D, weights: Tensor2D): Tensor2D {
  const [nodes, width] = y.shape;
  const differences = y
    .expandDims(0)
    .sub(y.expandDims(1))
    .reshape<Tensor2D>([nodes * nodes, width]);
  return splineSum(layer, differences)
    .mul(weights.reshape([-1, 1]))
    .reshape([nodes, nodes, width])
    .sum(1);
}

/** Eq. 11: what each node hears from its neighbours. Nodes are [2n, width]. */
export function graphLayer(
  layer: GraphKanLayer,
  z: Tensor2D,
  logAdjacency: Tensor2D,
  { messages }: Settings,
): Tensor2D {
  // The paper's ablation: a plain graph convolution, over edges that sum to one.
  if (messages === 'gcn') return tf.softmax(logAdjacency).matMul(z).matMul(layer.weight).relu();
  const y = layerNorm(z);
  const weights = attention(layer, y, logAdjacency);
  const heard =
    messages === 'edge' ? edgeMessages(layer, y, weights) : weights.matMul(silu(y).add(splineSum(layer, y)));
  return heard.matMul(layer.weight).add(layer.bias);
}
