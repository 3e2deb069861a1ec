import type { Tensor2D } from '@tensorflow/tfjs';
import { dot, indices, type Matrix, rowOf, zeros } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { tf } from '../autograd.ts';
import { identity } from '../linear-algebra.ts';
import { nearestRows } from '../neighbours.ts';
import { toTensor, withTensors } from '../tensorflow.ts';
import type { Settings } from './settings.ts';
import { bandwidthOf, blocks, sharpen } from './similarity-graph.ts';
import { spectralClusters } from './spectral-clustering.ts';

/** What is worked out once for the whole training set. Everything else is built for one batch at a time. */
export interface Hypergraph {
  pairCount: number;
  /** Eq. 2's σ. With the strongest edges it is taken over neighbours: over all pairs it is near 1, and unrelated pairs would weigh 0.6. */
  bandwidth: number;
  /** For each clustering, each pair's cluster. Each cluster is a hyperedge, and holds both nodes of its pairs. */
  clusterings: Int32Array[];
}

/** `pairs` are the rows of `pairFeatures`. */
export function buildHypergraph(pairs: Matrix, settings: Settings, random: Random): Hypergraph {
  const pairCount = pairs.rows;
  const nearest = nearestRows(pairs, pairs, settings.neighbours + 1);
  const similarities = nearest.map((list) => list.map(({ score }) => score));
  const anyTwo = () => dot(rowOf(pairs, random.pick(everyPair)), rowOf(pairs, random.pick(everyPair)));
  const everyPair = indices(pairCount);
  const bandwidth = bandwidthOf(
    settings.edges === 'median' ? indices(5_000).map(anyTwo) : similarities.flatMap((list) => list.slice(1)),
  );
  const weights = withTensors(() => sharpen(tf.tensor2d(similarities), bandwidth, pairCount, settings).arraySync());
  const edges = nearest.map((list, from) => list.map(({ id }, rank) => ({ id, score: weights[from]![rank]! })));
  const { clusterCounts } = settings;
  return {
    pairCount,
    bandwidth,
    clusterings: clusterCounts.length > 0 ? spectralClusters(edges, clusterCounts, random) : [],
  };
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

/** Eq. 7, 9 and 10: one of the four equal blocks, [n, n], of D_v^-½ H W D_e⁻¹ Hᵀ D_v^-½ over a batch's 2n nodes. */
export function propagation(h: Tensor2D, s: Tensor2D): Tensor2D {
  const sizes = h.sum(0, true).maximum(1);
  const weights = s.matMul(h).mul(h).sum(0, true).div(sizes.square());
  const scaled = h.mul<Tensor2D>(h.sum(1, true).rsqrt());
  return scaled.mul<Tensor2D>(weights.div(sizes.mul(2))).matMul(scaled.transpose());
}

/** Eq. 15: 1 where two nodes share a hyperedge, [2n, 2n]. A node is not its own positive. */
export function positives(h: Tensor2D): Tensor2D {
  const shared = h.matMul(h.transpose()).minimum<Tensor2D>(1);
  return blocks(shared.sub(identity(h.shape[0])), shared);
}
