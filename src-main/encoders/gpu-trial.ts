import { dot } from '../system/matrix.ts';

/** One picture's embedding, and how long it took. */
export interface Probe {
  result: Float32Array;
  ms: number;
}

/** What a trial needs of a provider. Either call rejects if it does not work. */
export interface Candidate {
  timeProduct: () => Promise<number>;
  probe: () => Promise<Probe>;
}

/** The processor rounds its activations, and a GPU does not. That alone leaves a cosine of about 0.999. */
const LEAST_COSINE = 0.99;

/** The processor is timed with no merging, which makes it look a quarter slower. A near tie goes to it, too. */
const CLEAR_LEAD = 1.5;

/**
 * Gives a provider's time for a picture, if it matches the processor's embedding and clearly outruns its `workers`
 * together. Otherwise it throws the reason.
 */
export async function tryProvider(gpu: Candidate, probeProcessor: () => Promise<Probe>, workers: number) {
  const productMs = await gpu.timeProduct();
  const reference = await probeProcessor();
  const msToBeat = reference.ms / workers / CLEAR_LEAD;
  // A device that only imitates a GPU would take minutes over the whole graph.
  if (productMs > msToBeat) throw new Error('it is far slower than the processor');
  const { result, ms } = await gpu.probe();
  // Written so that NaN fails.
  if (!(dot(result, reference.result) > LEAST_COSINE)) throw new Error('its results are wrong');
  if (ms > msToBeat) throw new Error('it is not clearly faster than the processor');
  return ms;
}
