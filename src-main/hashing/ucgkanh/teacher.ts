import type { Tensor2D } from '@tensorflow/tfjs';
import { indices } from '../../system/matrix.ts';
import { tanh, tf } from '../autograd.ts';
import { type Modality, perModality } from '../modality.ts';
import type { Parameters } from '../parameters.ts';
import type { Graph } from './batch.ts';
import { type GraphKanLayer, graphLayer, SPLINE_CENTRES } from './graph-kan.ts';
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
      splines: parameters.weight(1, SPLINE_CENTRES.length * width, settings.messages === 'edge' ? 1 : 0),
    })),
    hashWeight: parameters.weight(width, bits, 0.1),
    hashBias: parameters.zeros(1, bits),
  };
}

/** Eq. 10: what each node hears from its hyperedges. A pair's two nodes lie in the same ones, and so hear the same. */
function hypergraphConvolution(teacher: Teacher, x: Tensor2D, propagation: Tensor2D): Tensor2D {
  const [image, text] = tf.split<Tensor2D>(x, 2);
  const heard = propagation.matMul(image!.add(text!)).matMul(teacher.hyperedgeWeight).relu<Tensor2D>();
  return tf.concat<Tensor2D>([heard, heard]);
}

/** Eq. 10-13: relaxed codes, [2n, bits], with tanh in place of sign. */
export function teacherCodes(
  teacher: Teacher,
  { inputs, logAdjacency, hyperedges }: Graph,
  settings: Settings,
): Tensor2D {
  // With no residual, Eq. 10 turns every node into the mean of its hyperedges.
  const update = (z: Tensor2D, heard: Tensor2D) => (settings.residuals ? z.add<Tensor2D>(heard) : heard);
  const { image, text } = perModality((modality) => inputs[modality].matMul(teacher.projections[modality]));
  let z = tf.concat([image, text]);
  if (hyperedges) z = update(z, hypergraphConvolution(teacher, z, hyperedges.propagation));
  for (const layer of teacher.layers) z = update(z, graphLayer(layer, z, logAdjacency, settings));
  return tanh(z.matMul(teacher.hashWeight).add(teacher.hashBias));
}
