import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { straightThroughSign, tanh, tf } from '../autograd.ts';
import type { Heads } from '../hash-functions.ts';
import { applyHead } from '../apply-head.ts';
import { type Head, mapHead } from '../head.ts';
import { type Modality, perModality } from '../modality.ts';
import type { Parameters } from '../parameters.ts';
import { toTensor } from '../tensorflow.ts';
import { weighted } from '../training-loop.ts';
import { type Batch, firstRows, type Graph } from './batch.ts';
import { hyperedgeContrast, imitation, pairContrast, quantisation, rankingDistillation } from './losses.ts';
import type { Settings } from './settings.ts';
import { createTeacher, type Teacher, teacherCodes } from './teacher.ts';

export interface Model {
  teacher: Teacher;
  heads: Record<Modality, Head>;
  /** [1, 1]: the logarithm of what the ranking loss multiplies cosines by. */
  logScale: Tensor2D;
}

export function createModel(start: Heads, settings: Settings, parameters: Parameters): Model {
  const heads = perModality((modality) => {
    const { mean, scale } = start[modality];
    return mapHead(start[modality], (weight) =>
      parameters.from(() => toTensor(weight), weight !== mean && weight !== scale),
    );
  });
  const widths = perModality((modality) => start[modality].mean.columns);
  const logScale = parameters.from(() => tf.tensor2d([[Math.log(19)]]));
  return { teacher: createTeacher(widths, settings, parameters), heads, logScale };
}

const pairObjective = ({ image, text }: Record<Modality, Tensor2D>, settings: Settings): Scalar =>
  weighted([settings.pairWeight, () => pairContrast(image, text, settings.temperature)]);

/** Eq. 17, for the relaxed codes of a graph's 2n nodes. */
function nodeObjective(nodes: Tensor2D, { hyperedges }: Graph, settings: Settings): Scalar {
  return weighted(
    [
      hyperedges ? settings.hyperedgeWeight : 0,
      () => hyperedgeContrast(nodes, hyperedges!.positives, settings.temperature),
    ],
    [settings.quantisationWeight, () => quantisation(nodes)],
  );
}

/** The terms that need the graph. `codes` are the heads' relaxed codes for the whole batch. */
function graphObjective(teacher: Teacher, codes: Record<Modality, Tensor2D>, graph: Graph, settings: Settings): Scalar {
  const taught = teacherCodes(teacher, graph, settings);
  const [image, text] = tf.split<Tensor2D>(taught, 2) as [Tensor2D, Tensor2D];
  const learnt = tf.concat(Object.values(firstRows(codes, image.shape[0])));
  return weighted(
    [1, () => pairObjective({ image, text }, settings).add(nodeObjective(taught, graph, settings))],
    [settings.headWeight, () => nodeObjective(learnt, graph, settings)],
    [settings.imitationWeight, () => imitation(learnt, image, text)],
  );
}

/** Both directions of search. `outputs` are the heads' real values. */
function rankingObjective(
  model: Model,
  outputs: Record<Modality, Tensor2D>,
  relaxed: Record<Modality, Tensor2D>,
  scores: Tensor2D,
): Scalar {
  const queries = perModality((modality) => outputs[modality].add<Tensor2D>(model.heads[modality].queryBias));
  const codes = perModality((modality) => straightThroughSign(relaxed[modality]));
  const scale = model.logScale.exp();
  return rankingDistillation(queries.text, codes.image, scores, scale).add(
    rankingDistillation(queries.image, codes.text, scores.transpose(), scale),
  );
}

export function lossOf(model: Model, { inputs, graph, scores }: Batch, settings: Settings): Scalar {
  const outputs = perModality((modality) => applyHead(model.heads[modality], inputs[modality]));
  const codes = perModality((modality) => tanh(outputs[modality]));
  return weighted(
    [settings.headWeight, () => pairObjective(codes, settings)],
    [graph ? settings.graphEvery : 0, () => graphObjective(model.teacher, codes, graph!, settings)],
    [settings.rankingWeight, () => rankingObjective(model, outputs, codes, scores!)],
  );
}
