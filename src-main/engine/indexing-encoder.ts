import { hostname } from 'node:os';
import { Encoder, workersForIndexing } from '../encoders/encoder.ts';
import { type GpuOptions, gpuProviders, type Verdict } from '../encoders/gpu.ts';
import { GRAPH_FILES } from '../encoders/models.ts';
import type { Catalogue } from '../library/catalogue.ts';
import { recall, remember } from '../library/settings.ts';
import type { Task } from '../system/progress.ts';

/** A trial holds for this computer, graph and share of the processor, and for this month, since drivers change. */
const stampOf = (catalogue: Catalogue) =>
  [hostname(), GRAPH_FILES.floatImage, recall(catalogue, 'processor'), new Date().toISOString().slice(0, 7)].join();

/** Where a long run of indexing embeds its photos, if that is known. */
function knownVerdict(catalogue: Catalogue, providers: unknown[]): Verdict | undefined {
  if (recall(catalogue, 'backend') === 'wasm') return { device: 'cpu', reason: 'the back end is set to wasm' };
  if (providers.length === 0) return { device: 'cpu', reason: 'no GPU was found' };
  const trial = recall(catalogue, 'gpuTrial');
  return trial?.stamp === stampOf(catalogue) ? { device: trial.device, reason: trial.reason } : undefined;
}

export const embeddingDevice = (catalogue: Catalogue, providers = gpuProviders()): Verdict =>
  knownVerdict(catalogue, providers) ?? {
    device: 'cpu',
    reason: 'the GPU is tried when there are many photos to read',
  };

/** A GPU that has lost is left alone. One that has won must pass again in each run, which also warms it up. */
export function startIndexingEncoder(
  model: string,
  catalogue: Catalogue,
  { note, signal }: Task,
  trial: Pick<GpuOptions, 'providers' | 'after'> = { providers: gpuProviders() },
): Encoder {
  function onVerdict(verdict: Verdict) {
    remember(catalogue, 'gpuTrial', { ...verdict, stamp: stampOf(catalogue) });
    note(`Photos are embedded on ${verdict.device === 'cpu' ? 'the processor' : verdict.device} (${verdict.reason}).`);
  }
  const gpu = knownVerdict(catalogue, trial.providers)?.device === 'cpu' ? undefined : { ...trial, onVerdict, signal };
  return new Encoder(model, workersForIndexing(recall(catalogue, 'processor')), { background: true, gpu });
}
