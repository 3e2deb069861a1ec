import { chunks, indices, joinRows, mean, sliceRows } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { AdamW } from '../adamw.ts';
import type { Heads } from '../hash-functions.ts';
import { standardise } from '../apply-head.ts';
import { mapHead } from '../head.ts';
import { type Modality, perModality } from '../modality.ts';
import { Parameters } from '../parameters.ts';
import { toMatrix, toTensor, useWasmBackend, withTensors } from '../tensorflow.ts';
import { downloadHeads, onBackend, type Run, takeSteps } from '../training-loop.ts';
import type { Trained, TrainingSet } from '../training-set.ts';
import { buildBatch } from './batch.ts';
import { buildHypergraph } from './hypergraph.ts';
import { createModel, lossOf } from './model.ts';
import type { Settings } from './settings.ts';
import { pairFeatures } from './similarity-graph.ts';
import { startingHeads } from './starting-heads.ts';

export interface TrainingRun extends Run {
  /** Heads to go on from, trained with the same settings. */
  warm?: Heads;
}

const ROWS_AT_ONCE = 1_024;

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

  return { ...(await onBackend(run, () => fit(problem, random, run))), start: problem.start };
}

export function prepare(
  data: TrainingSet,
  settings: Settings,
  random: Random,
  start = startingHeads(data, settings, random),
) {
  // The back end's memory never shrinks, so the rows go through it a part at a time.
  const pairsFrom = (first: number) =>
    withTensors(() => {
      const part = (modality: Modality) => toTensor(sliceRows(data[modality], first, ROWS_AT_ONCE));
      const inputs = perModality((modality) => standardise(mapHead(start[modality], toTensor), part(modality)));
      return toMatrix(pairFeatures(inputs, settings));
    });
  const pairs = joinRows(chunks(indices(data.image.rows), ROWS_AT_ONCE).map(([first]) => pairsFrom(first!)));
  return { data, settings, start, hypergraph: buildHypergraph(pairs, settings, random.fork()) };
}

async function fit(problem: ReturnType<typeof prepare>, random: Random, { onStep }: TrainingRun): Promise<Trained> {
  const { data, settings, start } = problem;
  using parameters = new Parameters(random.fork());
  const model = createModel(start, settings, parameters);
  using optimiser = new AdamW(parameters.trainable, settings.weightDecay);

  const { losses, stepsAnEpoch } = await takeSteps(data.image.rows, settings, { random, onStep }, (turn) => {
    const batch = buildBatch(problem, model.heads, turn.members, random, turn.done);
    return optimiser.minimise(() => lossOf(model, batch, settings), turn.rate);
  });
  return { heads: await downloadHeads(model.heads), losses: epochLosses(losses, stepsAnEpoch, settings.graphEvery) };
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
