import { indices, type Matrix, sliceRows } from '../system/matrix.ts';
import { type Scored, TopK } from '../system/top-k.ts';
import { tf, toTensor, withTensors } from './tensorflow.ts';

const [QUERIES_AT_ONCE, ITEMS_AT_ONCE] = [512, 2_048];

/** For each query, the rows of `items` with the largest dot products. It works in blocks, so nothing is n × n. */
export function nearestRows(queries: Matrix, items: Matrix, count: number): Scored[][] {
  const tops = indices(queries.rows).map(() => new TopK(count));
  for (let firstItem = 0; firstItem < items.rows; firstItem += ITEMS_AT_ONCE) {
    const block = tf.tidy(() => tf.transpose(toTensor(sliceRows(items, firstItem, ITEMS_AT_ONCE))));
    const width = block.shape[1];
    for (let firstQuery = 0; firstQuery < queries.rows; firstQuery += QUERIES_AT_ONCE) {
      const scores = withTensors(() =>
        tf.matMul(toTensor(sliceRows(queries, firstQuery, QUERIES_AT_ONCE)), block).dataSync(),
      );
      for (let row = 0; row * width < scores.length; row++) {
        const top = tops[firstQuery + row]!;
        for (let item = 0; item < width; item++) top.offer(firstItem + item, scores[row * width + item]!);
      }
    }
    block.dispose();
  }
  return tops.map((top) => top.best());
}
