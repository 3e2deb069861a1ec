// A few channels of a transformer's activations are ten times the size of the rest, and one int8 scale for them all
// wastes most of its steps. Rotating the activations spreads those channels over the others (Ashkboos et al., QuaRot,
// 2024). The rotation is folded into the weights, so it changes no result, takes no time and needs no sample photos.
// Each function works in place.
import { type Dense, sizeOf } from './dense-layer.ts';

/** The orthonormal Walsh-Hadamard transform of each run of values that lie `stride` apart. It is its own inverse. */
function rotate(data: Float32Array, width: number, stride = 1): Float32Array {
  const run = width & -width;
  for (let gap = stride; gap < run * stride; gap *= 2) {
    for (let start = 0; start < data.length; start += 2 * gap) {
      for (let i = start; i < start + gap; i++) {
        const a = data[i]!;
        const b = data[i + gap]!;
        data[i] = (a + b) * Math.SQRT1_2;
        data[i + gap] = (a - b) * Math.SQRT1_2;
      }
    }
  }
  return data;
}

/** Takes from each vector its mean, which no layer norm would keep. */
function centre(data: Float32Array, width: number, stride = 1): Float32Array {
  const means = new Float64Array(stride);
  for (let start = 0; start < data.length; start += width * stride) {
    const end = start + width * stride;
    means.fill(0);
    for (let at = start; at < end; at += stride) for (let i = 0; i < stride; i++) means[i]! += data[at + i]! / width;
    for (let at = start; at < end; at += stride) for (let i = 0; i < stride; i++) data[at + i]! -= means[i]!;
  }
  return data;
}

/** Embeddings, [rows, width], as the rotated stream holds them. */
export const inStream = (rows: Float32Array, width: number): Float32Array => rotate(centre(rows, width), width);

/** A layer whose output is added to the rotated stream. */
export function writingStream(layer: Dense): Dense {
  const { inputs, outputs } = sizeOf(layer);
  rotate(centre(layer.weight, outputs, inputs), outputs, inputs);
  inStream(layer.bias, outputs);
  return layer;
}

/** A layer that follows a layer norm. It takes in the norm's weights, and leaves it only to divide by the RMS. */
export function readingStream(layer: Dense, norm: Dense): Dense {
  const { inputs, outputs } = sizeOf(layer);
  const { weight, bias } = layer;
  for (let output = 0, at = 0; output < outputs; output++) {
    let shift = 0;
    for (let input = 0; input < inputs; input++, at++) {
      shift += weight[at]! * norm.bias[input]!;
      weight[at]! *= norm.weight[input]!;
    }
    bias[output]! += shift;
  }
  rotate(weight, inputs);
  return layer;
}

/** Rotates each head's values, and has the layer after the attention turn them back. */
export function rotateHeads(values: Dense, after: Dense, headWidth: number): void {
  rotate(values.weight, headWidth, sizeOf(values).inputs);
  rotate(values.bias, headWidth);
  rotate(after.weight, headWidth);
}
