import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../../system/random.ts';
import { straightThroughSign, tanh, tf } from '../autograd.ts';
import { applyHead, type Head, standardise } from '../head.ts';
import { itqProjection } from '../itq.ts';
import { type Modality, perModality } from '../modality.ts';
import type { Parameters } from '../parameters.ts';
import { hyperedgeContrast, imitation, pairContrast, quantisation, rankingDistillation } from './losses.ts';
import type { Settings } from './settings.ts';
import { createTeacher, type Graph, type Teacher, teacherCodes } from './teacher.ts';

export interface Model {
  teacher: Teacher;
  heads: Record<Modality, Head>;
  /** [1, 1]: the logarithm of what the ranking loss multiplies cosines by. */
  logScale: Tensor2D;
}

/** The constants of one step, for n pairs. */
export interface Batch extends Graph {
  /** Standardised features, [n, features]. */
  inputs: Record<Modality, Tensor2D>;
  positives: Tensor2D;
  /** The encoder's cosines, [texts, images], where the ranking loss is in use. */
  scores?: Tensor2D;
}

/** Centres a modality, and gives it unit variance overall. The floor keeps a library of one photo finite. */
function statistics(features: Tensor2D): Pick<Head, 'mean' | 'scale'> {
  const mean = features.mean<Tensor2D>(0, true);
  const variance = features.sub(mean).square().mean().maximum(features.square().mean().mul(0.01).add(1e-12));
  return { mean, scale: variance.rsqrt().reshape([1, 1]) };
}

export function createModel(
  features: Record<Modality, Tensor2D>,
  settings: Settings,
  parameters: Parameters,
  random: Random,
): Model {
  const { bits, headWidth } = settings;
  const standard = perModality((modality) => statistics(features[modality]));
  const widths = perModality((modality) => features[modality].shape[1]);
  const itq =
    settings.startFromItq &&
    itqProjection(standardise(standard.image, features.image), bits, random).mul<Tensor2D>(0.5);
  const heads = perModality((modality): Head => {
    const { mean, scale } = standard[modality];
    return {
      mean,
      scale,
      linear: itq ? parameters.from(() => itq.clone()) : parameters.weight(widths[modality], bits),
      hidden: parameters.weight(widths[modality], headWidth),
      hiddenBias: parameters.zeros(1, headWidth),
      output: parameters.weight(headWidth, bits, itq ? 0.01 : 0.5),
      bias: parameters.zeros(1, bits),
      queryBias: itq ? parameters.from(() => mean.mul(scale).matMul(itq)) : parameters.zeros(1, bits),
    };
  });
  const logScale = parameters.from(() => tf.fill([1, 1], Math.log(20)));
  return { teacher: createTeacher(widths, settings, parameters), heads, logScale };
}

/** Eq. 17, with Eq. 14 added, for relaxed codes [2n, bits]. */
function contrastiveObjective(codes: Tensor2D, { positives }: Batch, settings: Settings): Scalar {
  const [image, text] = tf.split<Tensor2D>(codes, 2);
  return tf.addN([
    pairContrast(image!, text!, settings.temperature).mul<Scalar>(settings.pairWeight),
    hyperedgeContrast(codes, positives, settings.temperature).mul<Scalar>(settings.hyperedgeWeight),
    quantisation(codes).mul<Scalar>(settings.quantisationWeight),
  ]);
}

/** Both directions of search. `outputs` are the heads' real values. */
function rankingObjective(model: Model, outputs: Record<Modality, Tensor2D>, scores: Tensor2D): Scalar {
  const queries = perModality((modality) => outputs[modality].add<Tensor2D>(model.heads[modality].queryBias));
  const codes = perModality((modality) => straightThroughSign(tanh(outputs[modality])));
  const scale = model.logScale.exp();
  return rankingDistillation(queries.text, codes.image, scores, scale).add(
    rankingDistillation(queries.image, codes.text, scores.transpose(), scale),
  );
}

export function lossOf(model: Model, batch: Batch, settings: Settings): Scalar {
  const taught = teacherCodes(model.teacher, batch.inputs, batch);
  const outputs = perModality((modality) => applyHead(model.heads[modality], batch.inputs[modality]));
  const learnt = tanh(tf.concat([outputs.image, outputs.text]));
  return tf.addN([
    contrastiveObjective(taught, batch, settings),
    contrastiveObjective(learnt, batch, settings),
    imitation(learnt, taught).mul<Scalar>(settings.imitationWeight),
    ...(batch.scores ? [rankingObjective(model, outputs, batch.scores).mul<Scalar>(settings.rankingWeight)] : []),
  ]);
}
