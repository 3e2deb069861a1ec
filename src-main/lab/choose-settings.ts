import type { Heads } from '../hashing/hash-functions.ts';
import { centred, unitRows } from '../hashing/linear-algebra.ts';
import { MODALITIES, perModality } from '../hashing/modality.ts';
import { nearestRows } from '../hashing/neighbours.ts';
import { toMatrix, toTensor, withTensors } from '../hashing/tensorflow.ts';
import type { Settings } from '../hashing/ucgkanh/settings.ts';
import { chunks, indices, mean, pickRows } from '../system/matrix.ts';
import { Random } from '../system/random.ts';
import { meanAveragePrecision } from './metrics.ts';
import { type Pairs, retrieveByCodes } from './retrieval.ts';

export interface Trial {
  changes: Partial<Settings>;
  score: number;
}

const FEWEST_PAIRS = 100;
const FOLDS = 4;
/** With a few hundred queries, chance decides between close candidates. Folds are tried until there have been so many. */
const ENOUGH_QUERIES = 2_000;
/** In place of labels, a held-out pair's relevant items are this share of the others: those with the most similar texts. */
const RELEVANT_SHARE = 0.1;
/** A trial is a short training, at one length. */
const TRIAL = { bits: 32, steps: 300 };
/** About a score's standard error. The first candidate, the most cautious, stays unless another leads it by more. */
const CLEAR_LEAD = 0.01;

/**
 * Cross-validates each candidate on the training pairs, and scores it by the mAP@50 of its weaker direction. It is
 * given features alone, so neither a label nor a query can choose a setting. The chosen comes first; with too few pairs
 * nothing is tried.
 */
export async function trySettings(
  pairs: Pairs,
  base: Settings,
  candidates: Partial<Settings>[],
  train: (data: Pairs, settings: Settings) => Promise<Heads>,
): Promise<Trial[]> {
  if (pairs.image.rows < FEWEST_PAIRS || candidates.length === 0) return [];
  const size = Math.ceil(pairs.image.rows / FOLDS);
  const folds = chunks(new Random(0).sample(indices(pairs.image.rows)), size)
    .slice(0, Math.ceil(ENOUGH_QUERIES / size))
    .map((heldRows) => holdOut(pairs, heldRows));

  const trials: Trial[] = [];
  for (const changes of candidates) {
    const settings = { ...base, ...changes, bits: TRIAL.bits, steps: Math.min(base.steps, TRIAL.steps) };
    const scores = [];
    for (const { kept, score } of folds) scores.push(score(await train(kept, settings)));
    trials.push({ changes, score: mean(scores) });
  }
  const standing = ({ changes, score }: Trial) => score + (changes === candidates[0] ? CLEAR_LEAD : 0);
  return trials.sort((a, b) => standing(b) - standing(a));
}

/** The pairs that are left to train on, and how well heads search them for the pairs at `heldRows`. */
function holdOut(pairs: Pairs, heldRows: number[]) {
  const keptRows = [...new Set(indices(pairs.image.rows)).difference(new Set(heldRows))];
  const pairsAt = (rows: number[]) => perModality((modality) => pickRows(pairs[modality], rows));
  const [heldOut, kept] = [pairsAt(heldRows), pairsAt(keptRows)];
  const texts = withTensors(() => toMatrix(unitRows(centred(toTensor(pairs.text)))));
  const count = Math.ceil(keptRows.length * RELEVANT_SHARE);
  const relevant = nearestRows(pickRows(texts, heldRows), pickRows(texts, keptRows), count).map(
    (items) => new Set(items.map(({ id }) => id)),
  );

  function score(heads: Heads): number {
    const { rankings } = retrieveByCodes(heads, heldOut, kept, 50);
    const hits = MODALITIES.map((modality) =>
      rankings[modality].map((items, query) => items.map(({ id }) => relevant[query]!.has(id))),
    );
    return Math.min(...hits.map((direction) => meanAveragePrecision(direction)));
  }
  return { kept, score };
}
