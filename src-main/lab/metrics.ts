import { indices, mean } from '../system/matrix.ts';

/** For each query, whether each of its results, in order, is relevant. */
export type Hits = boolean[][];

/** The depths of the top-K precision curves. */
export const DEPTHS = [1, 10, 50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000];

/** mAP@50. A query's average is over its hits within the top 50, and a query with none scores 0. */
export function meanAveragePrecision(hits: Hits, depth = 50): number {
  return mean(
    hits.map((results) => {
      const ranks = indices(Math.min(depth, results.length)).filter((rank) => results[rank]);
      return ranks.length === 0 ? 0 : mean(ranks.map((rank, earlier) => (earlier + 1) / (rank + 1)));
    }),
  );
}

/** The share of relevant results within each depth that the database reaches. */
export function precisionCurve(hits: Hits): { depth: number; precision: number }[] {
  return DEPTHS.filter((depth) => depth <= hits[0]!.length).map((depth) => ({
    depth,
    precision: mean(hits.map((results) => results.slice(0, depth).filter(Boolean).length / depth)),
  }));
}

/** The sample standard deviation, and 0 for a single value. */
export function deviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / Math.max(1, values.length - 1));
}
