import type { Tensor2D } from '@tensorflow/tfjs';
import { chunks, indices, type Matrix, pickRows } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { AdamW, oneCycle } from '../adamw.ts';
import { tf } from '../autograd.ts';
import type { Heads } from '../hash-functions.ts';
import { mapHead, standardise } from '../head.ts';
import { type Modality, perModality } from '../modality.ts';
import { Parameters } from '../parameters.ts';
import { toMatrix, toTensor } from '../tensorflow.ts';
import { buildHypergraph, type Hypergraph, incidence, positives, propagation } from './hypergraph.ts';
import { type Batch, createModel, lossOf, type Model } from './model.ts';
import type { Settings } from './settings.ts';
import { adjacency, pairFeatures, sharpen } from './similarity-graph.ts';

/** Features and nothing else: training never sees a label. */
export interface TrainingSet extends Record<Modality, Matrix> {
  /** For each image, the rows of `text` that describe it: at least one. Each epoch pairs it with one of them. */
  partners: number[][];
}

export interface Step {
  done: number;
  total: number;
  loss: number;
}

/** One seed gives one result. Training stops if `onStep` throws. */
export async function trainUcgkanh(
  data: TrainingSet,
  settings: Settings,
  seed: number,
  onStep: (step: Step) => void | Promise<void>,
): Promise<Heads> {
  const random = new Random(seed);
  using parameters = new Parameters(random);
  using constants = new DisposableStack();
  const { model, hypergraph } = prepare(data, settings, parameters, random);
  constants.defer(() =>
    perModality((modality) => tf.dispose([model.heads[modality].mean, model.heads[modality].scale])),
  );
  using optimiser = new AdamW(parameters.variables, settings.weightDecay);

  // Batches are of equal size, so that the last of an epoch is not a handful.
  const batchCount = Math.ceil(data.image.rows / settings.batchSize);
  const batchSize = Math.ceil(data.image.rows / batchCount);
  const batches = indices(settings.epochs).flatMap(() => chunks(random.sample(indices(data.image.rows)), batchSize));
  for (const [step, pairs] of batches.entries()) {
    const loss = tf.tidy(() => {
      const batch = buildBatch(data, pairs, model, hypergraph, settings, random);
      const rate = settings.learningRate * oneCycle((step + 0.5) / batches.length);
      return optimiser.minimise(() => lossOf(model, batch, settings), rate).dataSync()[0]!;
    });
    if (!Number.isFinite(loss)) throw new Error('Training diverged: its loss is no longer a number.');
    await onStep({ done: step + 1, total: batches.length, loss });
  }
  return perModality((modality) => mapHead(model.heads[modality], toMatrix));
}

export function prepare(data: TrainingSet, settings: Settings, parameters: Parameters, random: Random) {
  let prepared!: { model: Model; hypergraph: Hypergraph };
  tf.tidy(() => {
    const texts = pickRows(
      data.text,
      data.partners.map(([first]) => first!),
    );
    const features = { image: toTensor(data.image), text: toTensor(texts) };
    const model = createModel(features, settings, parameters, random);
    perModality((modality) => [tf.keep(model.heads[modality].mean), tf.keep(model.heads[modality].scale)]);
    const pairs = pairFeatures(standardised(model, features), settings);
    prepared = { model, hypergraph: buildHypergraph(pairs, settings, random) };
  });
  return prepared;
}

const standardised = (model: Model, features: Record<Modality, Tensor2D>) =>
  perModality((modality) => standardise(model.heads[modality], features[modality]));

export function buildBatch(
  data: TrainingSet,
  pairs: number[],
  model: Model,
  hypergraph: Hypergraph,
  settings: Settings,
  random: Random,
): Batch {
  const rows = { image: pairs, text: pairs.map((pair) => random.pick(data.partners[pair]!)) };
  const features = perModality((modality) => toTensor(pickRows(data[modality], rows[modality])));
  const inputs = standardised(model, features);
  const joined = pairFeatures(inputs, settings);
  const s = sharpen(joined.matMul(joined.transpose()), hypergraph.bandwidth, hypergraph.pairCount, settings);
  const h = incidence(hypergraph, pairs, settings);
  return {
    inputs: perModality((modality) => dropout(inputs[modality], settings.inputDropout, random)),
    logAdjacency: adjacency(s, settings).add(1e-30).log() as Tensor2D,
    propagation: propagation(h, s),
    positives: positives(h),
    scores: settings.rankingWeight > 0 ? features.text.matMul(features.image.transpose()) : undefined,
  };
}

function dropout(x: Tensor2D, share: number, random: Random): Tensor2D {
  if (share === 0) return x;
  const mask = new Float32Array(x.size);
  for (let i = 0; i < mask.length; i++) if (random.uniform() >= share) mask[i] = 1 / (1 - share);
  return x.mul(tf.tensor2d(mask, x.shape));
}
