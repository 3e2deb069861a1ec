import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { BackendName } from './backends/names.ts';
import { startBackend } from './backends/start-backend.ts';
import type { LibraryRequest } from './library-training.ts';
import type { Step, TrainingSet } from './training-set.ts';
import type { Settings } from './ucgkanh/settings.ts';

// GPU drivers print as they please, and would do so among a command's JSON. Failures reach the parent as errors.
for (const descriptor of [1, 2]) {
  closeSync(descriptor);
  openSync(devNull, 'w');
}

// Gradients are imported only once a back end has started, so that finding that there is no GPU is quick.

interface Job<Request> {
  backend: BackendName;
  request: Request;
}

export async function start(backend: BackendName) {
  const { device, isEmulated } = await startBackend(backend);
  return { device, isEmulated };
}

export async function probe(backend: BackendName) {
  const { id, check } = await startBackend(backend);
  const result = await (await import('./backends/probe.ts')).probeStep(id, 6);
  check();
  return result;
}

/** Sends each step to the parent process. */
async function runOn(backend: BackendName) {
  const { id, check } = await startBackend(backend);
  async function onStep(step: Step) {
    // The parent has died, and nobody is left to take the result.
    if (!process.connected) process.exit();
    process.send?.(step);
    await setImmediate();
    check();
  }
  return { backend: id, onStep, check };
}

export async function trainOnPairs({ backend, request }: Job<{ data: TrainingSet; settings: Settings; seed: number }>) {
  const run = { ...(await runOn(backend)), seed: request.seed };
  const { trainUcgkanh } = await import('./ucgkanh/train.ts');
  const begun = performance.now();
  const { heads, losses } = await trainUcgkanh(request.data, request.settings, run).finally(run.check);
  return { heads, losses, seconds: (performance.now() - begun) / 1000 };
}

export async function trainOnLibrary({ backend, request }: Job<LibraryRequest>) {
  const run = await runOn(backend);
  return (await import('./library-training.ts')).trainForSearch(request, run).finally(run.check);
}
