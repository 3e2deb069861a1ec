import { join } from 'node:path';
import { InferenceSession, type Tensor } from 'onnxruntime-node';
import { GRAPH_FILES, type GraphName } from './models.ts';

export type SessionOptions = InferenceSession.SessionOptions;

/**
 * One thread and one item a run. A worker a core is faster than threads within a model, and an item's embedding
 * then owes nothing to its neighbours, as it would if a batch shared its int8 scales.
 */
export async function openSession(model: string | Uint8Array, options: SessionOptions = {}) {
  const session = await InferenceSession.create(model as string, {
    intraOpNumThreads: 1,
    logSeverityLevel: 4,
    ...options,
  });
  return async (input: Tensor) => (await session.run({ input })).output!.data as Float32Array;
}

export function openGraph(folder: string, graph: GraphName, options?: SessionOptions) {
  const file = join(folder, GRAPH_FILES[graph]);
  return openSession(file, options).catch((cause: unknown) => {
    throw new Error(`The model file ${file} cannot be loaded. Delete it, and Hashlight will build it again.`, {
      cause,
    });
  });
}
