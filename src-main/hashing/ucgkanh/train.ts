import type { Tensor2D } from '@tensorflow/tfjs';
import { chunks, indices, type Matrix, mean } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { AdamW, oneCycle } from '../adamw.ts';
import { tf } from '../autograd.ts';
import type { Heads } from '../hash-functions.ts';
import { type Head, mapHead, standardise } from '../head.ts';
import { perModality } from '../modality.ts';
import { Parameters } from '../parameters.ts';
import { toMatrix, toTensor, useBackend, useWasmBackend, withTensors } from '../tensorflow.ts';
import type { Step, Trained, TrainingSet } from '../training-set.ts';
import { buildBatch } from './batch.ts';
import { buildHypergraph } from './hypergraph.ts';
import { createModel, lossOf } from './model.ts';
import type { Settings } from './settings.ts';
import { pairFeatures } from './similarity-graph.ts';
import { startingHeads } from './starting-heads.ts';

export interface TrainingRun {
  seed: number;
  /** The TF.js back end that takes the steps. It must be registered. */
  backend?: string;
  /** Heads to go on from, trained with the same settings. */
  warm?: Heads;
  /** Training stops if this throws. */
  onStep?: (step: Step) => void | Promise<void>;
}

/** On one back end, one seed gives one result. The wasm back end is in use when it returns. */
export async function trainUcgkanh(
  data: TrainingSet,
  settings: Settings,
  run: TrainingRun,
): Promise<Trained & { start: Heads }> {
  // What is done once is done on wasm, so that every back end starts from the same hypergraph and weights.
  await useWasmBackend();
  const random = new Random(run.seed);
  // If all that is learnt needs the graph, no step can do without it.
  if (settings.headWeight * settings.pairWeight + settings.rankingWeight === 0)
    settings = { ...settings, graphEvery: 1 };
  const problem = prepare(data, settings, random, run.warm);

  await useBackend(run.backend ?? 'wasm');
  return { ...(await fit(problem, random, run).finally(useWasmBackend)), start: problem.start };
}

export function prepare(
  data: TrainingSet,
  settings: Settings,
  random: Random,
  start = startingHeads(data, settings, random),
) {
  const pairs = withTensors(() => {
    const inputs = perModality((modality) => standardise(mapHead(start[modality], toTensor), toTensor(data[modality])));
    return toMatrix(pairFeatures(inputs, settings));
  });
  return { data, settings, start, hypergraph: buildHypergraph(pairs, settings, random.fork()) };
}

async function fit(problem: ReturnType<typeof prepare>, random: Random, { onStep }: TrainingRun): Promise<Trained> {
  const { data, settings, start } = problem;
  using parameters = new Parameters(random.fork());
  const model = createModel(start, settings, parameters);
  using optimiser = new AdamW(parameters.trainable, settings.weightDecay);

  // Batches are of nearly equal size, so that the last of an epoch is not a handful.
  const pairs = indices(data.image.rows);
  const batchSize = Math.ceil(pairs.length / Math.ceil(pairs.length / settings.batchSize));
  const stepsAnEpoch = Math.ceil(pairs.length / batchSize);
  const total = Math.min(settings.steps, settings.epochs * stepsAnEpoch);
  const losses: number[] = [];
  while (losses.length < total) {
    for (const members of chunks(random.sample(pairs), batchSize).slice(0, total - losses.length)) {
      const rate = settings.learningRate * (settings.cycle ? oneCycle((losses.length + 0.5) / total) : 1);
      const result = tf.tidy(() => {
        const batch = buildBatch(problem, model.heads, members, random, losses.length);
        return optimiser.minimise(() => lossOf(model, batch, settings), rate);
      });
      const loss = await result.array().finally(() => result.dispose());
      if (!Number.isFinite(loss)) throw new Error('Training diverged: its loss is no longer a number.');
      losses.push(loss);
      await onStep?.({ done: losses.length, total, loss });
    }
  }

  return {
    heads: { image: await download(model.heads.image), text: await download(model.heads.text) },
    losses: epochLosses(losses, stepsAnEpoch, settings.graphEvery),
  };
}

async function download(head: Head): Promise<Head<Matrix>> {
  const values = new Map<Tensor2D, Float32Array>();
  for (const weight of Object.values(head) as Tensor2D[]) values.set(weight, await weight.data<'float32'>());
  return mapHead(head, (weight) => ({ rows: weight.shape[0], columns: weight.shape[1], data: values.get(weight)! }));
}

/** A step's loss is taken over its whole round of steps with and without a graph, so that epochs can be compared. */
function epochLosses(losses: number[], stepsAnEpoch: number, graphEvery: number): number[] {
  const rounds = chunks(losses, graphEvery)
    .filter((round, index) => index === 0 || round.length === graphEvery)
    .map(mean);
  return chunks(
    losses.map((_, step) => rounds[Math.floor(step / graphEvery)] ?? rounds.at(-1)!),
    stepsAnEpoch,
  ).map(mean);
}
