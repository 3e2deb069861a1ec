import { type Modality, OTHER } from '../hashing/modality.ts';
import { nearestRows } from '../hashing/neighbours.ts';
import { indices, type Matrix, mean, rowOf } from '../system/matrix.ts';
import type { Pairs } from './retrieval.ts';

export const FEATURE_COLUMNS = [
  ['imageToText1', 'image→text R@1'],
  ['imageToText5', 'R@5'],
  ['imageToText10', 'R@10'],
  ['textToImage1', 'text→image R@1'],
  ['textToImage5', 'R@5'],
  ['textToImage10', 'R@10'],
  ['meanRecall', 'mean recall'],
  ['accuracy', 'accuracy'],
  ['macroF1', 'macro F1'],
  ['weightedF1', 'weighted F1'],
] as const;

export type FeatureScores = Partial<Record<(typeof FEATURE_COLUMNS)[number][0], number>>;
export type FeatureRow = { model: string } & FeatureScores;

/** R@K: how often an item's own partner is among its K closest, of these pairs' unit vectors. */
export function recallScores(vectors: Pairs): FeatureScores {
  function from(modality: Modality) {
    const closest = nearestRows(vectors[modality], vectors[OTHER[modality]], 10);
    const within = (depth: number) =>
      mean(closest.map((items, pair) => Number(items.slice(0, depth).some(({ id }) => id === pair))));
    return [within(1), within(5), within(10)];
  }
  const recalls = [...from('image'), ...from('text')];
  return Object.fromEntries([...recalls, mean(recalls)].map((recall, at) => [FEATURE_COLUMNS[at]![0], recall]));
}

/**
 * A pair is given its likeliest label, and any other that is more likely than not. Accuracy is how often the likeliest
 * is right. F1 is averaged over the labels that the pairs have: evenly, and by how many have each.
 */
export function classificationScores(logits: Matrix, truths: number[][]): FeatureScores {
  const guesses = truths.map((_, pair) => {
    const row = rowOf(logits, pair);
    const likeliest = row.indexOf(Math.max(...row));
    return [likeliest, ...indices(row.length).filter((label) => row[label]! > 0 && label !== likeliest)];
  });
  const tally = (labels: number[][]) => Map.groupBy(labels.flat(), (label) => label);
  const guessed = tally(guesses);
  const right = tally(guesses.map((labels, pair) => labels.filter((label) => truths[pair]!.includes(label))));
  const byLabel = [...tally(truths)].map(([label, { length: support }]) => ({
    support,
    f1: (2 * (right.get(label)?.length ?? 0)) / (support + (guessed.get(label)?.length ?? 0)),
  }));
  return {
    accuracy: mean(guesses.map(([likeliest], pair) => Number(truths[pair]!.includes(likeliest!)))),
    macroF1: mean(byLabel.map(({ f1 }) => f1)),
    weightedF1: mean(byLabel.map(({ f1, support }) => f1 * support)) / mean(byLabel.map(({ support }) => support)),
  };
}

export const meanScores = (runs: FeatureScores[]): FeatureScores =>
  Object.fromEntries(
    FEATURE_COLUMNS.filter(([key]) => key in runs[0]!).map(([key]) => [key, mean(runs.map((run) => run[key]!))]),
  );
