import { availableParallelism, freemem } from 'node:os';
import type { PictureSource } from '../media/byte-source.ts';
import type { Metadata } from '../media/metadata/metadata.ts';
import type { Matrix } from '../system/matrix.ts';
import type { Scored } from '../system/top-k.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import type { Comparison, Levels } from './closeness.ts';
import type * as EncoderJobs from './encoder-worker.ts';
import type { ImageGraph } from './models.ts';

export const EMBEDDING_SIZE = 768;

const BYTES_A_WORKER = 500e6;

/** One for each core of this share, as far as memory allows. macOS counts its cache as used, so two always fit. */
export const workersForIndexing = (percent = 100) =>
  Math.min(Math.ceil((availableParallelism() * percent) / 100), Math.max(2, Math.floor(freemem() / BYTES_A_WORKER)));

export type Decoded = Awaited<ReturnType<typeof EncoderJobs.decode>>;
type Facts = NonNullable<Awaited<ReturnType<typeof EncoderJobs.examine>>>;

/** For a job on one file. */
interface Reading {
  signal?: AbortSignal;
  bytes?: number;
}

interface Options {
  patienceMs?: number;
  /** Its workers give way to other work. */
  background?: boolean;
  /** Without the merging of tokens, a picture takes a quarter longer and its embedding is closer to the publisher's. */
  merging?: boolean;
}

/** A worker that has a file for this long is stuck. A slow network is given time for each byte besides. */
const [PATIENCE_MS, SLOWEST_BYTES_A_MS] = [120_000, 2_000];

/** Reads pictures, and turns them and texts into unit vectors in one space, in worker processes. */
export class Encoder implements AsyncDisposable {
  readonly workers: number;
  readonly #model: string;
  readonly #graph: ImageGraph;
  readonly #patienceMs: number;
  readonly #pool: WorkerPool<typeof EncoderJobs>;

  /** `model` is a folder that `prepareModel` has made ready. */
  constructor(model: string, workers: number, { patienceMs = PATIENCE_MS, background, merging = true }: Options = {}) {
    this.workers = workers;
    this.#model = model;
    this.#graph = merging ? 'image' : 'unmergedImage';
    this.#patienceMs = patienceMs;
    this.#pool = new WorkerPool('encoder-worker', import.meta.url, workers, { background });
  }

  /** Loads the text model ahead of need. If that fails, so will the first search, which says why. */
  warmUp(): void {
    this.#pool.run('loadTextTower', this.#model).catch(() => undefined);
  }

  embedText(text: string): Promise<Float32Array> {
    return this.#pool.run('embedText', { model: this.#model, text });
  }

  /** With the rarity of the `words` in it: how surprising they are to the tokeniser, in nats. */
  embedSearch(text: string, words: string): Promise<{ embedding: Float32Array; rarity: number }> {
    return this.#pool.run('embedSearch', { model: this.#model, text, words });
  }

  levelsOf(pictures: Matrix): Promise<Levels[]> {
    return this.#pool.run('levelsOf', pictures);
  }

  closestIn(comparison: Comparison, signal?: AbortSignal): Promise<Scored[][]> {
    return this.#pool.run('closestIn', comparison, { signal });
  }

  /** Rejects with a `UserError` if the picture is at fault. */
  decode(source: PictureSource, reading?: Reading): Promise<Decoded> {
    return this.#pool.run('decode', { model: this.#model, source }, this.#limits(reading));
  }

  embedPixels({ pixels }: Decoded): Promise<Float32Array> {
    return this.#pool.run('embedPixels', { model: this.#model, graph: this.#graph, pixels });
  }

  async embedPicture(source: PictureSource): Promise<Float32Array> {
    return this.embedPixels(await this.decode(source));
  }

  /** A file's format and metadata, with no pixel read. Undefined if it is not a picture. */
  examine(path: string, reading?: Reading): Promise<Facts | undefined> {
    return this.#pool.run('examine', path, this.#limits(reading));
  }

  renderJpeg(source: PictureSource, side: number, reading?: Reading): Promise<Uint8Array> {
    return this.#pool.run('renderJpeg', { source, side }, this.#limits(reading));
  }

  readSidecar(path: string, reading?: Reading): Promise<Metadata> {
    return this.#pool.run('readSidecar', path, this.#limits(reading));
  }

  /** Of every byte of the file, with its size and times once they had been read. */
  checksum(path: string, reading?: Reading) {
    return this.#pool.run('checksum', path, this.#limits(reading));
  }

  #limits({ signal, bytes = 0 }: Reading = {}) {
    return { signal, patienceMs: this.#patienceMs + bytes / SLOWEST_BYTES_A_MS };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool[Symbol.asyncDispose]();
  }
}
