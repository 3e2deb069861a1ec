import { dot, type Matrix, rowOf } from '../system/matrix.ts';

/**
 * Among a million photos, thousands have learnt codes as good as the best ten's. So in a large library each photo's
 * code goes on with bits that describe what the learnt ones miss of its embedding.
 */
export interface Refiner {
  /** [features + bits + 1, EXTRA_BITS]: from an embedding, its learnt code as ±1, and a 1, to the further bits. */
  projection: Matrix;
  /** [bits + EXTRA_BITS, features]: from all the bits as ±1 back to the embedding, less the library's mean. */
  decoder: Matrix;
}

export const EXTRA_BITS = 512;

/** The weight of each bit, under which a whole code scores as its embedding would with this one. */
export const refinedWeights = (decoder: Matrix, query: Float32Array): Float32Array =>
  Float32Array.from({ length: decoder.rows }, (_, bit) => dot(rowOf(decoder, bit), query));
