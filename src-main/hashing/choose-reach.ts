import type { Matrix } from '../system/matrix.ts';
import type { Heads } from './hash-functions.ts';
import { type Head, mapHead } from './head.ts';
import { perModality } from './modality.ts';

/** Shares of the way from the starting weights to the trained ones. A tie goes to the first. */
const REACHES = [1, 0.75, 0.5, 0.25];

/**
 * Few photos are soon learnt by heart, and weights nearer the start then serve new searches better (Wortsman et al.,
 * 2022). Unlike a rate or a length of training, that setting can be tried without training again.
 */
export function chooseReach(start: Heads, trained: Heads, scoreOf: (heads: Heads) => number) {
  const trials = REACHES.map((reach) => {
    const heads = perModality((modality) => between(start[modality], trained[modality], reach));
    return { heads, score: scoreOf(heads) };
  });
  return trials.reduce((best, trial) => (trial.score > best.score ? trial : best));
}

function between(start: Head<Matrix>, trained: Head<Matrix>, reach: number): Head<Matrix> {
  return mapHead(trained, (weight, name) => {
    const from = start[name].data;
    return { ...weight, data: weight.data.map((to, at) => reach * to + (1 - reach) * from[at]!) };
  });
}
