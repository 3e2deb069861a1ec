import { indices, type Matrix, mean, rowOf } from '../system/matrix.ts';
import { CodeBank } from './code-bank.ts';
import { HashFunctions, type Heads } from './hash-functions.ts';
import { nearestRows } from './neighbours.ts';

/** Scores heads by the share of each text's exact top 10 among the images that is in its shortlist of `size`. */
export function shortlistRecall(texts: Matrix, images: Matrix, size: number): (heads: Heads) => number {
  const exactTops = nearestRows(texts, images, 10);
  return (heads) => {
    using functions = new HashFunctions(heads);
    const codes = { ids: Int32Array.from(indices(images.rows)), values: functions.encode('image', images) };
    const bank = new CodeBank(heads.image.bias.columns).add(codes);
    return mean(
      exactTops.map((exact, text) => {
        const shortlist = bank.scan(functions.bitWeights('text', rowOf(texts, text)), size);
        return mean(exact.map((wanted) => Number(shortlist.some(({ id }) => id === wanted.id))));
      }),
    );
  };
}
