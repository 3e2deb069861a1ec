import { type Matrix, sliceRows, stackRows } from '../system/matrix.ts';
import { hasAttention, splitFeatures } from './adversarial/attention.ts';
import { applyHead, type Head, mapHead, standardise } from './head.ts';
import { type Modality, perModality } from './modality.ts';
import { toMatrix, toTensor, withTensors } from './tensorflow.ts';

/** What training gives: a head for each modality. */
export type Heads = Record<Modality, Head<Matrix>>;

const ROWS_AT_ONCE = 1_024;

/** Trained heads, ready to encode. The wasm back end must be in use. */
export class HashFunctions implements Disposable {
  readonly #heads: Record<Modality, Head>;

  constructor(heads: Heads) {
    this.#heads = perModality((modality) => mapHead(heads[modality], toTensor));
  }

  /** Real values, [items, bits], whose signs are the codes. */
  outputs(modality: Modality, features: Matrix): Matrix {
    const head = this.#heads[modality];
    return withTensors(() => {
      const x = standardise(head, toTensor(features));
      return toMatrix(applyHead(head, hasAttention(head) ? splitFeatures(head, x).relevant : x));
    });
  }

  /** Packed codes, [items, bits / 8]. Bit `b` of byte `i` is set where output `8i + b` is not negative. */
  encode(modality: Modality, features: Matrix): Uint8Array {
    const [, bits] = this.#heads[modality].bias.shape;
    const codes = new Uint8Array((features.rows * bits) / 8);
    for (let row = 0; row < features.rows; row += ROWS_AT_ONCE) {
      const { data } = this.outputs(modality, sliceRows(features, row, ROWS_AT_ONCE));
      const part = codes.subarray((row * bits) / 8);
      for (let bit = 0; bit < data.length; bit++) if (data[bit]! >= 0) part[bit >> 3]! |= 1 << (bit & 7);
    }
    return codes;
  }

  /** A query's code before signs are taken: how much it cares for each bit. */
  bitWeights(modality: Modality, features: Float32Array): Float32Array {
    const bias = this.#heads[modality].queryBias.dataSync();
    return this.outputs(modality, stackRows([features])).data.map((value, bit) => value + bias[bit]!);
  }

  [Symbol.dispose](): void {
    perModality((modality) => mapHead(this.#heads[modality], (weight) => weight.dispose()));
  }
}
