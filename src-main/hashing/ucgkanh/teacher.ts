import type { Tensor2D } from '@tensorflow/tfjs';
import { indices } from '../../system/matrix.ts';
import { tanh, tf } from '../autograd.ts';
import { type Modality, perModality } from '../modality.ts';
import type { Parameters } from '../parameters.ts';
import { graphKan, type GraphKanLayer, SPLINE_CENTRES } from './graph-kan.ts';
import type { Settings } from './settings.ts';

/** The paper's network. It needs a graph of pairs, so it serves in training only, and the heads learn its codes. */
export interface Teacher {
  /** [features, width]: both modalities are brought to one width, so that their nodes can be stacked. */
  projections: Record<Modality, Tensor2D>;
  /** Eq. 10's Θ, [width, width]. */
  hyperedgeWeight: Tensor2D;
  layers: GraphKanLayer[];
  /** Eq. 13's W_h and b_h. */
  hashWeight: Tensor2D;
  hashBias: Tensor2D;
}

/** Over a batch's 2n nodes, images first. */
export interface Graph {
  logAdjacency: Tensor2D;
  propagation: Tensor2D;
}

export function createTeacher(features: Record<Modality, number>, settings: Settings, parameters: Parameters): Teacher {
  const { teacherWidth: width, bits } = settings;
  return {
    projections: perModality((modality) => parameters.weight(features[modality], width)),
    hyperedgeWeight: parameters.weight(width, width),
    layers: indices(settings.layers).map(() => ({
      query: parameters.weight(width, width),
      key: parameters.weight(width, width),
      weight: parameters.weight(width, width),
      bias: parameters.zeros(1, width),
      splines: SPLINE_CENTRES.map(() => parameters.zeros(1, width)),
    })),
    hashWeight: parameters.weight(width, bits),
    hashBias: parameters.zeros(1, bits),
  };
}

/** Eq. 10, with a residual: without one, every node would become the mean of its hyperedges. */
const hypergraphConvolution = (teacher: Teacher, x: Tensor2D, { propagation }: Graph): Tensor2D =>
  x.add(propagation.matMul(x).matMul(teacher.hyperedgeWeight).relu());

/** Eq. 10-13: from standardised features to relaxed codes, [2n, bits], with tanh in place of sign. */
export function teacherCodes(teacher: Teacher, inputs: Record<Modality, Tensor2D>, graph: Graph): Tensor2D {
  const { image, text } = perModality((modality) => inputs[modality].matMul(teacher.projections[modality]));
  const enhanced = hypergraphConvolution(teacher, tf.concat([image, text]), graph);
  const z = teacher.layers.reduce((nodes, layer) => graphKan(layer, nodes, graph.logAdjacency), enhanced);
  return tanh(z.matMul(teacher.hashWeight).add(teacher.hashBias));
}
