import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { chunks, indices, type Matrix } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';
import { oneCycle } from './adamw.ts';
import { tf } from './autograd.ts';
import type { Heads } from './hash-functions.ts';
import { type Head, mapHead } from './head.ts';
import { type Modality, perModality } from './modality.ts';
import type { Schedule } from './schedule.ts';
import { useBackend, useWasmBackend } from './tensorflow.ts';
import type { Step } from './training-set.ts';

export interface Run {
  seed: number;
  /** The TF.js back end that takes the steps. It must be registered. */
  backend?: string;
  /** Training stops if this throws. */
  onStep?: (step: Step) => void | Promise<void>;
}

export interface Turn {
  /** The positions of the batch's pairs. */
  members: number[];
  rate: number;
  /** How many steps have been taken. */
  done: number;
}

/** The wasm back end is in use again when the work is over. */
export async function onBackend<Result>({ backend = 'wasm' }: Run, work: () => Promise<Result>): Promise<Result> {
  await useBackend(backend);
  return work().finally(useWasmBackend);
}

/** Calls `step` on shuffled batches of so many pairs until the schedule ends, and gives each step's loss. */
export async function takeSteps(
  pairCount: number,
  schedule: Schedule,
  { random, onStep }: Pick<Run, 'onStep'> & { random: Random },
  step: (turn: Turn) => Scalar,
): Promise<{ losses: number[]; stepsAnEpoch: number }> {
  // Batches are of nearly equal size, so that the last of an epoch is not a handful.
  const pairs = indices(pairCount);
  const batchSize = Math.ceil(pairCount / Math.ceil(pairCount / schedule.batchSize));
  const stepsAnEpoch = Math.ceil(pairCount / batchSize);
  const total = Math.min(schedule.steps, schedule.epochs * stepsAnEpoch);
  const losses: number[] = [];
  while (losses.length < total) {
    for (const members of chunks(random.sample(pairs), batchSize).slice(0, total - losses.length)) {
      const progress = (losses.length + 0.5) / total;
      const rate = schedule.learningRate * (schedule.cycle ? oneCycle(progress) : 1);
      const result = tf.tidy(() => step({ members, rate, done: losses.length }));
      const loss = await result.array().finally(() => result.dispose());
      if (!Number.isFinite(loss)) throw new Error('Training diverged: its loss is no longer a number.');
      losses.push(loss);
      await onStep?.({ done: losses.length, total, loss });
    }
  }
  return { losses, stepsAnEpoch };
}

/** A weighted sum. A term of no weight is not computed. */
export function weighted(...terms: [weight: number, term: () => Scalar][]): Scalar {
  return terms.reduce((sum, [weight, term]) => (weight > 0 ? sum.add(term().mul(weight)) : sum), tf.scalar(0));
}

/** Reads a tensor from any back end. */
export const download = async (x: Tensor2D): Promise<Matrix> => ({
  rows: x.shape[0],
  columns: x.shape[1],
  data: await x.data<'float32'>(),
});

export async function downloadHeads(heads: Record<Modality, Head>): Promise<Heads> {
  const values = new Map<Tensor2D, Matrix>();
  for (const head of Object.values(heads))
    for (const weight of Object.values(head) as Tensor2D[]) values.set(weight, await download(weight));
  return perModality((modality) => mapHead(heads[modality], (weight) => values.get(weight)!));
}
