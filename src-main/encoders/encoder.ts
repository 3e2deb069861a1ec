import { availableParallelism, freemem } from 'node:os';
import type { PictureSource } from '../media/pictures/decode-picture.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import type * as EncoderJobs from './encoder-worker.ts';

export const EMBEDDING_SIZE = 768;

const BYTES_A_WORKER = 500e6;

/** One a core, as far as memory allows. macOS counts its cache as used, so two are always allowed. */
export const workersForIndexing = () =>
  Math.min(availableParallelism(), Math.max(2, Math.floor(freemem() / BYTES_A_WORKER)));

export type EmbeddedPicture = Awaited<ReturnType<typeof EncoderJobs.embedPicture>>;

/** Turns pictures and texts into unit vectors in one space, in worker processes. */
export class Encoder implements AsyncDisposable {
  readonly workers: number;
  readonly #model: string;
  readonly #pool: WorkerPool<typeof EncoderJobs>;

  /** `model` is a folder that `prepareModel` has made ready. */
  constructor(model: string, workers: number) {
    this.workers = workers;
    this.#model = model;
    this.#pool = new WorkerPool('encoder-worker', import.meta.url, workers);
  }

  embedText(text: string): Promise<Float32Array> {
    return this.#pool.run('embedText', { model: this.#model, text });
  }

  /** Rejects with a `UserError` if, and only if, the picture is at fault. */
  embedPicture(source: PictureSource): Promise<EmbeddedPicture> {
    return this.#pool.run('embedPicture', { model: this.#model, source });
  }

  preview(path: string): Promise<Uint8Array> {
    return this.#pool.run('renderPreview', path);
  }

  /** Equal for two files only if their bytes are. */
  fingerprint(path: string): Promise<string> {
    return this.#pool.run('sha256OfFile', path);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool[Symbol.asyncDispose]();
  }
}
