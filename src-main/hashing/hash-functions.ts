import type { Matrix } from '../system/matrix.ts';
import { applyHead, type Head, mapHead, standardise } from './head.ts';
import { type Modality, perModality } from './modality.ts';
import { tf, toTensor } from './tensorflow.ts';

/** What training gives: a head for each modality. */
export type Heads = Record<Modality, Head<Matrix>>;

/** Trained heads, ready to encode. A TF.js back end must be in use. */
export class HashFunctions implements Disposable {
  readonly #heads: Record<Modality, Head>;

  constructor(heads: Heads) {
    this.#heads = perModality((modality) => mapHead(heads[modality], toTensor));
  }

  /** Packed codes, [items, bits / 8]. Bit `b` of byte `i` is set where output `8i + b` is not negative. */
  encode(modality: Modality, features: Matrix): Uint8Array {
    const outputs = this.#outputs(modality, features, false);
    const codes = new Uint8Array(outputs.length / 8);
    for (let bit = 0; bit < outputs.length; bit++) if (outputs[bit]! >= 0) codes[bit >> 3]! |= 1 << (bit & 7);
    return codes;
  }

  /** A query's code before signs are taken: how much it cares for each bit. */
  bitWeights(modality: Modality, features: Float32Array): Float32Array {
    return this.#outputs(modality, { rows: 1, columns: features.length, data: features }, true);
  }

  #outputs(modality: Modality, features: Matrix, isQuery: boolean): Float32Array {
    const head = this.#heads[modality];
    return tf.tidy(() => {
      const outputs = applyHead(head, standardise(head, toTensor(features)));
      return (isQuery ? tf.add(outputs, head.queryBias) : outputs).dataSync<'float32'>();
    });
  }

  [Symbol.dispose](): void {
    perModality((modality) => mapHead(this.#heads[modality], (weight) => weight.dispose()));
  }
}
