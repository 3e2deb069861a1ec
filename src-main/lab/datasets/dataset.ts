import type { PictureSource } from '../../media/byte-source.ts';
import { indices, type Matrix } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { UserError } from '../../system/user-error.ts';

export type PaperDataset = 'mirflickr' | 'nuswide' | 'coco';

export interface Split {
  description: string;
  /** Positions of pairs. */
  query: number[];
  database: number[];
  train: number[];
}

/** Pictures to embed. `at` gives a path, or the bytes of a picture that has no file. */
export interface Pictures {
  at: (pair: number) => Promise<PictureSource> | PictureSource;
}

/** Pairs of an image and a text. Each side is either raw, for SigLIP to embed, or features that came with the set. */
export interface Dataset {
  name: string;
  paper?: PaperDataset;
  image: string[] | Pictures | Matrix;
  text: string[] | Matrix;
  /** For each pair. Two pairs are relevant to each other if they share one. */
  labels: string[][];
  split: Split;
}

/** The paper gives its split's sizes but not its members. This seed fixes them, whatever seed training has. */
const SPLIT_SEED = 0;
const MOST_QUERIES = 2_000;
export const MOST_TRAINING_PAIRS = 5_000;

/** As in the paper, for a set of its size. In a smaller one, a tenth of the pairs are queries. */
export function randomSplit(pairs: number): Split {
  if (pairs < 3) throw new UserError(`The data set has ${pairs} usable pairs, and at least 3 are needed.`);
  const order = new Random(SPLIT_SEED).sample(indices(pairs));
  const queries = Math.min(MOST_QUERIES, Math.ceil(pairs / 10));
  const database = order.slice(queries);
  return {
    description: `drawn at random with seed ${SPLIT_SEED}`,
    query: order.slice(0, queries),
    database,
    train: database.slice(0, MOST_TRAINING_PAIRS),
  };
}
