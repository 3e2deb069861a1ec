import type { Tensor2D } from '@tensorflow/tfjs-core';
import { type Matrix, sliceRows, stackRows } from '../system/matrix.ts';
import { hasAttention, splitFeatures } from './adversarial/attention.ts';
import { applyHead, plusOrMinus, standardise } from './apply-head.ts';
import { type Head, mapHead } from './head.ts';
import { type Modality, perModality } from './modality.ts';
import { tf, toMatrix, toTensor, withTensors } from './tensorflow.ts';

/** What training gives: a head for each modality. */
export type Heads = Record<Modality, Head<Matrix>>;

const ROWS_AT_ONCE = 1_024;

/** Trained heads, ready to encode. The wasm back end must be in use. */
export class HashFunctions implements Disposable {
  readonly #heads: Record<Modality, Head>;
  readonly #projection?: Tensor2D;

  /** With a refiner's `projection`, images have its further bits after their own. */
  constructor(heads: Heads, projection?: Matrix) {
    this.#heads = perModality((modality) => mapHead(heads[modality], toTensor));
    this.#projection = projection && toTensor(projection);
  }

  /** Real values, [items, bits], whose signs are the codes. */
  outputs(modality: Modality, features: Matrix): Matrix {
    const head = this.#heads[modality];
    return withTensors(() => {
      const given = toTensor(features);
      const x = standardise(head, given);
      const own = applyHead(head, hasAttention(head) ? splitFeatures(head, x).relevant : x);
      if (modality === 'text' || !this.#projection) return toMatrix(own);
      const inputs = tf.concat([given, plusOrMinus(own), tf.ones([features.rows, 1])], 1);
      return toMatrix(tf.concat([own, tf.matMul<Tensor2D>(inputs, this.#projection)], 1));
    });
  }

  /** Packed codes, [items, bits / 8]. Bit `b` of byte `i` is set where output `8i + b` is not negative. */
  encode(modality: Modality, features: Matrix): Uint8Array {
    const further = modality === 'image' ? (this.#projection?.shape[1] ?? 0) : 0;
    const bits = this.#heads[modality].bias.shape[1] + further;
    const codes = new Uint8Array((features.rows * bits) / 8);
    for (let row = 0; row < features.rows; row += ROWS_AT_ONCE) {
      const { data } = this.outputs(modality, sliceRows(features, row, ROWS_AT_ONCE));
      const part = codes.subarray((row * bits) / 8);
      for (let bit = 0; bit < data.length; bit++) part[bit >> 3]! |= +(data[bit]! >= 0) << (bit & 7);
    }
    return codes;
  }

  /** A query's code before signs are taken: how much it cares for each bit. */
  bitWeights(modality: Modality, features: Float32Array): Float32Array {
    const bias = this.#heads[modality].queryBias.dataSync<'float32'>();
    const { data } = this.outputs(modality, stackRows([features]));
    return bias.map((value, bit) => value + data[bit]!);
  }

  [Symbol.dispose](): void {
    perModality((modality) => mapHead(this.#heads[modality], (weight) => weight.dispose()));
    this.#projection?.dispose();
  }
}
