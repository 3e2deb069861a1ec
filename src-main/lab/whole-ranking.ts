import { type Modality, OTHER } from '../hashing/modality.ts';
import { indices, mean } from '../system/matrix.ts';
import type { Dataset } from './datasets/dataset.ts';
import type { Retrieval } from './retrieval.ts';

/** Where the precision-recall curves are read. */
export const RECALLS = [0.05, ...indices(10).map((tenth) => (tenth + 1) / 10)];

export interface WholeRanking {
  /** mAP over the whole database. */
  map: number;
  /** The mean precision at each of RECALLS. */
  precisions: number[];
}

const ONES = Uint8Array.from(indices(256), (byte) => byte.toString(2).replaceAll('0', '').length);

/** The places, from 1, of the relevant codes when all are sorted by Hamming distance. Ties go by position. */
function placesOfRelevant(query: Uint8Array, codes: Uint8Array, isRelevant: Uint8Array): Int32Array {
  const width = query.length;
  const distances = new Uint16Array(isRelevant.length);
  // A counting sort: `passed` is how many codes come before the next one at each distance.
  const passed = new Int32Array(8 * width + 2);
  for (let item = 0; item < distances.length; item++) {
    let distance = 0;
    for (let byte = 0; byte < width; byte++) distance += ONES[query[byte]! ^ codes[item * width + byte]!]!;
    passed[(distances[item] = distance) + 1]!++;
  }
  for (let distance = 1; distance < passed.length; distance++) passed[distance]! += passed[distance - 1]!;
  const places: number[] = [];
  for (let item = 0; item < distances.length; item++) {
    const place = ++passed[distances[item]!]!;
    if (isRelevant[item]) places.push(place);
  }
  return Int32Array.from(places).sort();
}

/** A query to which nothing is relevant scores 0. */
export function wholeRankings(
  codes: NonNullable<Retrieval['codes']>,
  { labels, split }: Pick<Dataset, 'labels' | 'split'>,
) {
  const holders = Map.groupBy(
    split.database.flatMap((pair, item) => labels[pair]!.map((label) => ({ label, item }))),
    ({ label }) => label,
  );
  function from(modality: Modality): WholeRanking {
    const width = codes.query[modality].length / split.query.length;
    const scores = split.query.map((pair, at) => {
      const isRelevant = new Uint8Array(split.database.length);
      for (const label of labels[pair]!) for (const { item } of holders.get(label) ?? []) isRelevant[item] = 1;
      const query = codes.query[modality].subarray(at * width, (at + 1) * width);
      const places = placesOfRelevant(query, codes.database[OTHER[modality]], isRelevant);
      const precisions = Array.from(places, (place, earlier) => (earlier + 1) / place);
      const curve = RECALLS.map((recall) => precisions[Math.ceil(recall * places.length) - 1] ?? 0);
      return { average: mean(precisions) || 0, curve };
    });
    return {
      map: mean(scores.map(({ average }) => average)),
      precisions: RECALLS.map((_, at) => mean(scores.map(({ curve }) => curve[at]!))),
    };
  }
  return { imageToText: from('image'), textToImage: from('text') };
}
