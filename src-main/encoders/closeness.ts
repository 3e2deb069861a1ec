import { InferenceSession, Tensor } from 'onnxruntime-node';
import { indices, type Matrix, mean, rowOf, sliceRows } from '../system/matrix.ts';
import { type Scored, topOf } from '../system/top-k.ts';
import { DataType, OnnxGraph } from './onnx-graph.ts';
import { loadVocabulary } from './vocabulary.ts';

/** How a picture scores on words in general. Some score high on everything. */
export interface Levels {
  /** The mean and the deviation of its cosines to the vocabulary. */
  mean: number;
  spread: number;
  /** The mean of the highest of them. */
  hub: number;
}

const HUB_TERMS = 64;
const ROWS_AT_ONCE = 256;

/** Makes a function that gives each row's products with all of a bank, less their handicaps, to `summarise`. */
async function openBank(bank: Matrix, handicaps: Float32Array = new Float32Array(bank.rows)) {
  const graph = new OnnxGraph(DataType.FLOAT, [-1, bank.columns]);
  const inputs = [graph.input, graph.constant(bank.data, [bank.rows, bank.columns]), graph.constant(handicaps)];
  const model = graph.encode(graph.op('Gemm', inputs, { transB: 1, beta: { float: -1 } }));
  const session = await InferenceSession.create(model, { intraOpNumThreads: 1, logSeverityLevel: 4 });

  async function summarised<Summary>(rows: Matrix, summarise: (products: Float32Array) => Summary): Promise<Summary[]> {
    const summaries: Summary[] = [];
    for (let start = 0; start < rows.rows; start += ROWS_AT_ONCE) {
      const part = sliceRows(rows, start, ROWS_AT_ONCE);
      const { output } = await session.run({ input: new Tensor('float32', part.data, [part.rows, part.columns]) });
      const products = { rows: part.rows, columns: bank.rows, data: output!.data as Float32Array };
      summaries.push(...indices(part.rows).map((row) => summarise(rowOf(products, row))));
    }
    return summaries;
  }
  return { summarised, [Symbol.asyncDispose]: () => session.release() };
}

let vocabulary: Awaited<ReturnType<typeof openBank>> | undefined;

export async function levelsOf(pictures: Matrix): Promise<Levels[]> {
  vocabulary ??= await openBank((await loadVocabulary()).embeddings);
  return vocabulary.summarised(pictures, (cosines) => {
    let [sum, squares] = [0, 0];
    for (const cosine of cosines) {
      sum += cosine;
      squares += cosine * cosine;
    }
    const centre = sum / cosines.length;
    const hub = mean([...cosines.sort().subarray(-HUB_TERMS)]);
    return { mean: centre, spread: Math.sqrt(squares / cosines.length - centre ** 2), hub };
  });
}

export interface Comparison {
  rows: Matrix;
  bank: Matrix;
  /** Taken from every cosine to each of the bank's rows. */
  handicaps?: Float32Array;
  count: number;
}

/** For each row, the bank's rows that are closest to it. */
export async function closestIn({ rows, bank, handicaps, count }: Comparison): Promise<Scored[][]> {
  await using opened = await openBank(bank, handicaps);
  return await opened.summarised(rows, (cosines) => topOf(cosines, count));
}
