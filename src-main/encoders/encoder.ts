import { availableParallelism, freemem, totalmem } from 'node:os';
import type { PictureSource } from '../media/byte-source.ts';
import type { Metadata } from '../media/metadata/metadata.ts';
import type { Matrix } from '../system/matrix.ts';
import type { Scored } from '../system/top-k.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import type { Comparison, Levels } from './closeness.ts';
import type * as EncoderJobs from './encoder-worker.ts';
import { Gpu, type GpuOptions } from './gpu.ts';
import type { ImageGraph } from './models.ts';

export const EMBEDDING_SIZE = 768;

/** A tower, and a picture that is being decoded. */
const BYTES_A_WORKER = 500e6;

function spareBytes(): number {
  // macOS counts its cache as used, so that it never seems to have much.
  const free = process.platform === 'darwin' ? Math.max(freemem(), totalmem() / 4) : freemem();
  // A container is told of its host's memory. Its own limit must hold the engine too.
  return Math.min(free, (process.constrainedMemory() || Infinity) - process.memoryUsage.rss());
}

/** One for each core of this share, as far as memory allows. */
export const workersForIndexing = (percent = 100, cores = availableParallelism(), bytes = spareBytes()): number =>
  Math.max(1, Math.min(Math.ceil((cores * percent) / 100), Math.floor(bytes / BYTES_A_WORKER)));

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
  /** Without this, pictures are embedded on the processor. */
  gpu?: GpuOptions;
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
  readonly #gpu?: Gpu;
  readonly #isBackground: boolean;
  #recycled?: Promise<void>;

  /** `model` is a folder that `prepareModel` has made ready. */
  constructor(
    model: string,
    workers: number,
    { patienceMs = PATIENCE_MS, background = false, merging = true, gpu }: Options = {},
  ) {
    this.workers = workers;
    this.#model = model;
    this.#graph = merging ? 'image' : 'unmergedImage';
    this.#patienceMs = patienceMs;
    this.#pool = new WorkerPool('encoder-worker', import.meta.url, workers, { background });
    this.#isBackground = background;
    this.#gpu = gpu && new Gpu(model, workers, gpu);
  }

  /** Loads the text model ahead of need. If that fails, so will the first search, which says why. */
  warmUp(): void {
    this.#pool.run('loadTextTower', this.#model).catch(() => undefined);
  }

  async embedText(text: string): Promise<Float32Array> {
    // Indexing comes to captions after the photos. New workers hold neither the image tower nor a decoder's heap.
    if (this.#isBackground) await (this.#recycled ??= this.#pool.recycle());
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

  async embedPixels({ pixels }: Decoded): Promise<Float32Array> {
    const job = { model: this.#model, graph: this.#graph, pixels };
    return (await this.#gpu?.embed(pixels)) ?? this.#pool.run('embedPixels', job);
  }

  async embedPicture(source: PictureSource): Promise<Float32Array> {
    return this.embedPixels(await this.decode(source));
  }

  /** A file's format and metadata and, unless it is a RAW, its picture. Undefined if it is not a picture. */
  examine(path: string, reading?: Reading): Promise<Facts | undefined> {
    return this.#pool.run('examine', { model: this.#model, path }, this.#limits(reading));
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

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.#pool[Symbol.asyncDispose](), this.#gpu?.[Symbol.asyncDispose]()]);
  }
}
