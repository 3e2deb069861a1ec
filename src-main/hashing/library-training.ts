import { indices, joinRows, type Matrix, stackRows } from '../system/matrix.ts';
import { Random } from '../system/random.ts';
import { chooseReach } from './choose-reach.ts';
import { fitRefiner } from './fit-refiner.ts';
import type { Heads } from './hash-functions.ts';
import { libraryPairs, type Photos } from './library-pairs.ts';
import { shortlistRecall } from './shortlist-recall.ts';
import { useWasmBackend } from './tensorflow.ts';
import { LIBRARY_PRESET } from './ucgkanh/presets.ts';
import { type TrainingRun, trainUcgkanh } from './ucgkanh/train.ts';

export interface LibraryRequest {
  training: Photos;
  /** Photos that are kept out of training. Their texts are the queries that codes are judged by. */
  heldOut: Photos;
  vocabulary: Matrix;
  bits: number;
  seed: number;
  /** Whether to fit a refiner as well. */
  refine: boolean;
  /** The heads in use at this length, and whether to start from them. */
  previous?: { heads: Heads; startWarm: boolean };
}

const QUERIES = 1_000;
/** Far shorter than search's, so that there are misses to count. */
const SHORTLIST_SHARE = 1 / 60;

/**
 * Trains with the library preset. If any photos were held out, they choose how much of that training to keep, and
 * `recall` scores the new heads and the previous.
 */
export async function trainForSearch(request: LibraryRequest, run: Omit<TrainingRun, 'seed' | 'warm'>) {
  const { training, heldOut, vocabulary, bits, seed, previous } = request;
  await useWasmBackend();
  const data = libraryPairs(training, vocabulary, new Random(seed));
  const warm = previous?.startWarm ? previous.heads : undefined;
  const { heads, start } = await trainUcgkanh(data, { ...LIBRARY_PRESET, bits }, { ...run, seed, warm });
  if (heldOut.images.rows === 0) return { heads, refiner: undefined, recall: undefined };

  const random = new Random(0);
  const { varyText } = libraryPairs(heldOut, vocabulary, random);
  const queries = stackRows(indices(QUERIES).map((query) => varyText!(query % heldOut.images.rows, random)));
  const images = joinRows([training.images, heldOut.images]);
  const recallOf = shortlistRecall(queries, images, Math.max(10, Math.round(images.rows * SHORTLIST_SHARE)));
  const chosen = chooseReach(start, heads, recallOf);
  return {
    heads: chosen.heads,
    refiner: request.refine ? fitRefiner(chosen.heads.image, images, vocabulary, random) : undefined,
    recall: { now: chosen.score, before: previous && recallOf(previous.heads) },
  };
}
