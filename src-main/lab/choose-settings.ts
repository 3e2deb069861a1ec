import type { Heads } from '../hashing/hash-functions.ts';
import { centred } from '../hashing/linear-algebra.ts';
import { MODALITIES, perModality } from '../hashing/modality.ts';
import { nearestRows } from '../hashing/neighbours.ts';
import { toMatrix, toTensor, withTensors } from '../hashing/tensorflow.ts';
import type { Settings } from '../hashing/ucgkanh/settings.ts';
import { pairFeatures } from '../hashing/ucgkanh/similarity-graph.ts';
import { indices, mean, pickRows } from '../system/matrix.ts';
import { Random } from '../system/random.ts';
import { meanAveragePrecision } from './metrics.ts';
import { type Pairs, retrieveByCodes } from './retrieval.ts';

export interface Trial {
  changes: Partial<Settings>;
  score: number;
}

const HELD_OUT_SHARE = 0.15;
const FEWEST_PAIRS = 100;
/** In place of labels, a held-out pair's relevant items are this share of the others: those most like it. */
const RELEVANT_SHARE = 0.1;
/** A trial is a short training, at one length. */
const TRIAL = { bits: 32, steps: 150 };

/**
 * Tries each candidate on most of the training pairs, and scores it by mAP@50 on the rest. It is given features alone,
 * so neither a label nor a query can choose a setting. The best comes first; with too few pairs nothing is tried.
 */
export async function trySettings(
  pairs: Pairs,
  base: Settings,
  candidates: Partial<Settings>[],
  train: (data: Pairs, settings: Settings) => Promise<Heads>,
): Promise<Trial[]> {
  if (pairs.image.rows < FEWEST_PAIRS) return [];
  const order = new Random(0).sample(indices(pairs.image.rows));
  const cut = Math.ceil(order.length * HELD_OUT_SHARE);
  const [heldRows, keptRows] = [order.slice(0, cut), order.slice(cut)];
  const [heldOut, kept] = [heldRows, keptRows].map((rows) =>
    perModality((modality) => pickRows(pairs[modality], rows)),
  ) as [Pairs, Pairs];

  const joined = withTensors(() =>
    toMatrix(
      pairFeatures(
        perModality((modality) => centred(toTensor(pairs[modality]))),
        { imageShare: 0.5 },
      ),
    ),
  );
  const nearest = nearestRows(
    pickRows(joined, heldRows),
    pickRows(joined, keptRows),
    Math.ceil(keptRows.length * RELEVANT_SHARE),
  );
  const relevant = nearest.map((items) => new Set(items.map(({ id }) => id)));

  const trials: Trial[] = [];
  for (const changes of candidates) {
    const { rankings } = retrieveByCodes(
      await train(kept, { ...base, ...changes, bits: TRIAL.bits, steps: Math.min(base.steps, TRIAL.steps) }),
      heldOut,
      kept,
      50,
    );
    const scores = MODALITIES.map((modality) =>
      meanAveragePrecision(rankings[modality].map((items, query) => items.map(({ id }) => relevant[query]!.has(id)))),
    );
    trials.push({ changes, score: mean(scores) });
  }
  return trials.sort((a, b) => b.score - a.score);
}
