import type { Tensor2D } from '@tensorflow/tfjs';
import { zeros } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { tf } from '../autograd.ts';
import { nearestRows } from '../neighbours.ts';
import { toTensor } from '../tensorflow.ts';
import type { Settings } from './settings.ts';
import { bandwidthOf, sharpen } from './similarity-graph.ts';
import { spectralClusters } from './spectral-clustering.ts';

/** What is worked out once for the whole training set. Everything else is built for one batch at a time. */
export interface Hypergraph {
  pairCount: number;
  /** Eq. 2's σ, taken over neighbours only: over all pairs it is near 1, and unrelated pairs would weigh 0.6. */
  bandwidth: number;
  /** For each clustering, each pair's cluster. Each cluster is a hyperedge, and holds both nodes of its pairs. */
  clusterings: Int32Array[];
}

/** `pairs` are the rows of `pairFeatures`. */
export function buildHypergraph(pairs: Tensor2D, settings: Settings, random: Random): Hypergraph {
  const [pairCount] = pairs.shape;
  const nearest = nearestRows(pairs, pairs, settings.neighbours + 1);
  const similarities = nearest.map((list) => list.map(({ score }) => score));
  const bandwidth = bandwidthOf(similarities.flatMap((list) => list.slice(1)));
  const weights = tf.tidy(() => sharpen(tf.tensor2d(similarities), bandwidth, pairCount, settings).arraySync());
  const edges = nearest.map((list, from) => list.map(({ id }, rank) => ({ id, score: weights[from]![rank]! })));
  return { pairCount, bandwidth, clusterings: spectralClusters(edges, settings.clusterCounts, random) };
}

/** Eq. 8: the incidence matrix H of a batch, [pairs, hyperedges]. */
export function incidence({ clusterings }: Hypergraph, batch: number[], { clusterCounts }: Settings): Tensor2D {
  const parts = clusterings.map((clusters, index) => {
    const part = zeros(batch.length, clusterCounts[index]!);
    batch.forEach((pair, row) => (part.data[row * part.columns + clusters[pair]!] = 1));
    return toTensor(part);
  });
  return tf.concat(parts, 1);
}

/** A pair's two nodes lie in the same hyperedges, so a relation between pairs holds between all their nodes. */
const betweenNodes = (betweenPairs: Tensor2D): Tensor2D => betweenPairs.tile([2, 2]);

/** Eq. 7, 9 and 10: the operator D_v^-½ H W D_e⁻¹ Hᵀ D_v^-½ over a batch's nodes, [2n, 2n]. */
export function propagation(h: Tensor2D, s: Tensor2D): Tensor2D {
  const sizes = h.sum(0, true).maximum(1);
  const weights = s.matMul(h).mul(h).sum(0, true).div(sizes.square());
  const scaled = h.mul<Tensor2D>(h.sum(1, true).rsqrt());
  return betweenNodes(scaled.mul<Tensor2D>(weights.div(sizes.mul(2))).matMul(scaled.transpose()));
}

/** Eq. 15: 1 where two nodes share a hyperedge, [2n, 2n]. A node is not its own positive. */
export function positives(h: Tensor2D): Tensor2D {
  return betweenNodes(h.matMul(h.transpose()).minimum(1)).sub(tf.eye(2 * h.shape[0]));
}
