import { join } from 'node:path';
import { indices, rowOf } from '../../src-main/system/matrix.ts';
import { temporaryFolder } from './files.ts';
import { fromRows, WRITERS } from './mat-files.ts';
import { topicPairs } from './matrices.ts';

/** A file laid out as Wiki is, with 120 pairs to train on and 20 to query. */
export function featureFile(name, labelOf) {
  const { image, text, topicOf } = topicPairs({ count: 140 });
  const set = (key, pairs) => ({
    [`I_${key}`]: fromRows(pairs.map((pair) => [...rowOf(image, pair)])),
    [`T_${key}`]: fromRows(pairs.map((pair) => [...rowOf(text, pair).subarray(0, 12)])),
    [`L_${key}`]: fromRows(pairs.map((pair) => [labelOf(topicOf[pair], pair)].flat())),
  });
  const file = join(temporaryFolder(), name);
  WRITERS.v5(file, { ...set('tr', indices(120)), ...set('te', indices(140).slice(120)) });
  return file;
}
