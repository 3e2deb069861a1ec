import { existsSync } from 'node:fs';
import { dot } from '../system/matrix.ts';
import { messageOf } from '../system/user-error.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import { tryProvider } from './gpu-trial.ts';
import type * as GpuJobs from './gpu-worker.ts';

type Provider = GpuJobs.Provider;

/** The device files of Mesa's drivers, of NVIDIA's, and of Windows' Linux. */
const LINUX_GPUS = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

/** Those that are worth a trial here, the likeliest first. */
export function gpuProviders(): Provider[] {
  if (process.platform === 'win32') return ['dml', 'webgpu'];
  if (process.platform === 'darwin') return ['webgpu'];
  return process.arch === 'x64' && LINUX_GPUS.some((device) => existsSync(device)) ? ['webgpu'] : [];
}

/** Where pictures are embedded, and why. */
export interface Verdict {
  device: Provider | 'cpu';
  reason: string;
}

export interface GpuOptions {
  providers: Provider[];
  onVerdict: (verdict: Verdict) => void;
  signal?: AbortSignal;
  /** The pictures that go to the processor first. A trial takes seconds, which a few pictures would not repay. */
  after?: number;
  /** A provider that is silent for this long has hung. */
  patienceMs?: number;
}

/** The runtime puts a place in its source, and the check that failed, before what it has to say. */
const RUNTIME_PREAMBLE = /^.*\.cc:\d+ .* was false\. /;

/** One provider in a process of its own, so that its crash or hang costs nothing else. */
function startProvider(model: string, provider: Provider, { signal: given, patienceMs = 60_000 }: GpuOptions) {
  const pool = new WorkerPool<typeof GpuJobs>('gpu-worker', import.meta.url, 1);
  const stopped = new AbortController();
  const signal = AbortSignal.any(given ? [given, stopped.signal] : [stopped.signal]);
  return {
    run: <Name extends keyof typeof GpuJobs>(name: Name, pixels: Uint8Array) =>
      pool.run(name, { model, provider, pixels } as never, { signal, patienceMs }),
    /** Jobs that still wait are refused, and do not start it again. */
    stop: () => (stopped.abort(), pool[Symbol.asyncDispose]()),
    finding: (error: unknown) => `${provider}: ${messageOf(error).split('\n')[0]!.replace(RUNTIME_PREAMBLE, '')}`,
  };
}

/** Embeds pictures on a GPU once it has passed its trial, and until it fails. */
export class Gpu implements AsyncDisposable {
  readonly #model: string;
  readonly #rivals: number;
  readonly #options: GpuOptions;
  #pictures = 0;
  #trial?: Promise<void>;
  #started?: ReturnType<typeof startProvider>;

  /** `rivals` is the number of workers on the processor. */
  constructor(model: string, rivals: number, options: GpuOptions) {
    this.#model = model;
    this.#rivals = rivals;
    this.#options = options;
  }

  /** Undefined where the processor is to do it. */
  async embed(pixels: Uint8Array): Promise<Float32Array | undefined> {
    const { providers, onVerdict, signal, after = 200 } = this.#options;
    if (providers.length === 0 || this.#pictures++ < after) return undefined;
    await (this.#trial ??= this.#choose(pixels));
    const gpu = this.#started;
    try {
      const embedding = await gpu?.run('embed', pixels);
      // A device that is lost may throw nothing, and give zeros.
      if (embedding && !(dot(embedding, embedding) > 0.99)) throw new Error('its results are wrong');
      return embedding;
    } catch (error) {
      signal?.throwIfAborted();
      if (this.#started) onVerdict({ device: 'cpu', reason: this.#started.finding(error) });
      await this.#stop();
    }
  }

  async #choose(pixels: Uint8Array): Promise<void> {
    const { providers, onVerdict, signal } = this.#options;
    const findings: string[] = [];
    for (const provider of providers) {
      const { run, finding } = (this.#started = startProvider(this.#model, provider, this.#options));
      const candidate = { timeProduct: () => run('timeProduct', pixels), probe: () => run('probe', pixels) };
      try {
        const ms = await tryProvider(candidate, () => run('probeProcessor', pixels), this.#rivals);
        return onVerdict({ device: provider, reason: `${ms.toFixed(1)} ms a picture` });
      } catch (error) {
        signal?.throwIfAborted();
        if (!this.#started) return;
        findings.push(finding(error));
        await this.#stop();
      }
    }
    onVerdict({ device: 'cpu', reason: findings.join('; ') });
  }

  async #stop() {
    const started = this.#started;
    this.#started = undefined;
    await started?.stop();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#stop();
  }
}
