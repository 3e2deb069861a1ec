import type { Tensor2D } from '@tensorflow/tfjs';
import { indices, type Matrix } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import type { Scored } from '../../system/top-k.ts';
import { tf } from '../autograd.ts';
import { crossProduct, iterate, orthonormalise, unitRows } from '../linear-algebra.ts';
import { randomNormal, toMatrix, toTensor, withTensors } from '../tensorflow.ts';

const MOST_EIGENVECTORS = 48;

/**
 * Clusters a sparse graph, given as each node's weighted edges, once for each count (Ng, Jordan and Weiss, 2001).
 * Gives each node's cluster in each clustering.
 */
export function spectralClusters(edges: Scored[][], counts: number[], random: Random): Int32Array[] {
  const size = Math.min(edges.length, MOST_EIGENVECTORS, Math.max(...counts));
  return withTensors(() => {
    const points = unitRows(leadingEigenvectors(edges, size, random));
    return counts.map((count) => kMeans(points, Math.min(count, edges.length), random));
  });
}

/** Of D^-½ (W + Wᵀ) D^-½, by subspace iteration. */
function leadingEigenvectors(edges: Scored[][], size: number, random: Random): Tensor2D {
  const degrees = new Float64Array(edges.length).fill(1e-12);
  edges.forEach((list, from) => {
    for (const { id: to, score } of list) for (const node of [from, to]) degrees[node]! += score;
  });

  // A third of the identity is added, which makes the most negative eigenvalues small instead of large.
  const multiply = ({ rows, data }: Matrix): Matrix => {
    const product = new Float32Array(data.length);
    for (let at = 0; at < data.length; at++) product[at] = data[at]! / 3;
    edges.forEach((list, from) => {
      for (const { id: to, score } of list) {
        const weight = score / Math.sqrt(degrees[from]! * degrees[to]!);
        for (let a = from * size, b = to * size; a < (from + 1) * size; a++, b++) {
          product[a]! += weight * data[b]!;
          product[b]! += weight * data[a]!;
        }
      }
    });
    return { rows, columns: size, data: product };
  };
  return iterate(randomNormal(edges.length, size, 1, random), 4, (basis) =>
    orthonormalise(toTensor(indices(8).reduce(multiply, toMatrix(basis))), 4),
  );
}

/** Of unit rows, by cosine. */
function kMeans(points: Tensor2D, count: number, random: Random): Int32Array {
  if (count === 1) return new Int32Array(points.shape[0]);
  const assign = (centres: Tensor2D) => points.matMul(centres.transpose()).argMax(1);
  const seeds = points.gather(random.sample(indices(points.shape[0]), count));
  const centres = iterate(seeds, 12, (current) =>
    unitRows(crossProduct(tf.oneHot(assign(current), count).cast<Tensor2D>('float32'), points)),
  );
  return assign(centres).dataSync<'int32'>();
}
