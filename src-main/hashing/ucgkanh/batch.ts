import type { Tensor2D } from '@tensorflow/tfjs';
import { pickRows, stackRows } from '../../system/matrix.ts';
import type { Random } from '../../system/random.ts';
import { standardise } from '../apply-head.ts';
import type { Head } from '../head.ts';
import { type Modality, perModality } from '../modality.ts';
import { withNoise } from '../noise.ts';
import { toTensor } from '../tensorflow.ts';
import type { TrainingSet } from '../training-set.ts';
import { type Hypergraph, incidence, positives, propagation } from './hypergraph.ts';
import type { Settings } from './settings.ts';
import { adjacency, pairFeatures, sharpen } from './similarity-graph.ts';

/** The graph over n pairs. Its 2n nodes are the images and then the texts. */
export interface Graph {
  /** The nodes' features, [n, features] for each modality. */
  inputs: Record<Modality, Tensor2D>;
  /** [2n, 2n] */
  logAdjacency: Tensor2D;
  /** Missing where there is no hypergraph. `propagation` is [n, n], and `positives` [2n, 2n]. */
  hyperedges?: { propagation: Tensor2D; positives: Tensor2D };
}

/** The constants of one step. */
export interface Batch {
  /** Standardised features with noise, [pairs, features]. */
  inputs: Record<Modality, Tensor2D>;
  /** Over the first of those pairs, at the steps that have one. */
  graph?: Graph;
  /** The encoder's cosines, [texts, images], where the ranking loss is in use. */
  scores?: Tensor2D;
}

export const firstRows = (both: Record<Modality, Tensor2D>, count: number) =>
  perModality((modality) => both[modality].slice<Tensor2D>(0, count));

export function buildBatch(
  { data, hypergraph, settings }: { data: TrainingSet; hypergraph: Hypergraph; settings: Settings },
  heads: Record<Modality, Head>,
  pairs: number[],
  random: Random,
  step = 0,
): Batch {
  const { varyText } = data;
  const texts = varyText ? stackRows(pairs.map((pair) => varyText(pair, random))) : pickRows(data.text, pairs);
  const features = { image: toTensor(pickRows(data.image, pairs)), text: toTensor(texts) };
  const clean = perModality((modality) => standardise(heads[modality], features[modality]));
  const inputs = perModality((modality) => withNoise(clean[modality], settings[`${modality}Noise`], random));

  function graphOver(members: number[]): Graph {
    const joined = pairFeatures(firstRows(clean, members.length), settings);
    const s = sharpen(joined.matMul(joined.transpose()), hypergraph.bandwidth, hypergraph.pairCount, settings);
    const h = settings.clusterCounts.length > 0 ? incidence(hypergraph, members, settings) : undefined;
    return {
      inputs: firstRows(inputs, members.length),
      logAdjacency: logOf(adjacency(s, settings)),
      hyperedges: h && { propagation: propagation(h, s), positives: positives(h) },
    };
  }
  return {
    inputs,
    graph: step % settings.graphEvery === 0 ? graphOver(pairs.slice(0, settings.graphSize)) : undefined,
    scores: settings.rankingWeight > 0 ? features.text.matMul(features.image.transpose()) : undefined,
  };
}

const logOf = (weights: Tensor2D): Tensor2D => weights.add<Tensor2D>(1e-30).log();
