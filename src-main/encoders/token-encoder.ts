import type { PictureSource } from '../media/byte-source.ts';
import { indices, type Matrix, meanRow, pickRows, stackRows } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import { modelFolderIn, prepareModel } from './model-folder.ts';
import { BERT, DENSENET } from './models.ts';
import type * as TokenJobs from './token-worker.ts';

const REGIONS_A_SIDE = 3;

/** Pictures and texts are brought to one length, as the paper asks, by averaging neighbouring tokens. */
export const SEQUENCE_LENGTH = REGIONS_A_SIDE ** 2;

/** Runs that cover `length` places evenly, and overlap where they must: PyTorch's adaptive pooling. */
const runsOver = (length: number, count: number) =>
  indices(count).map((run) =>
    indices(Math.ceil(((run + 1) * length) / count)).slice(Math.floor((run * length) / count)),
  );

const averaged = (tokens: Matrix, groups: number[][]) =>
  stackRows(groups.map((group) => meanRow(pickRows(tokens, group)))).data;

/** DenseNet and BERT, in worker processes. Each gives SEQUENCE_LENGTH tokens, end to end. */
export class TokenEncoder implements AsyncDisposable {
  readonly workers: number;
  readonly #folders: { bert: string; densenet: string };
  readonly #pool: WorkerPool<typeof TokenJobs>;

  constructor(models: string, workers: number) {
    this.workers = workers;
    this.#folders = { bert: modelFolderIn(models, BERT), densenet: modelFolderIn(models, DENSENET) };
    this.#pool = new WorkerPool('token-worker', import.meta.url, workers);
  }

  /** Downloads and builds both models, if that has not been done. */
  async prepare(task: Task): Promise<void> {
    await prepareModel(this.#folders.densenet, task, DENSENET);
    await prepareModel(this.#folders.bert, task, BERT);
  }

  async embedPicture(source: PictureSource): Promise<Float32Array> {
    const tokens = await this.#pool.run('pictureTokens', { model: this.#folders.densenet, source });
    const side = Math.sqrt(tokens.rows);
    const runs = runsOver(side, REGIONS_A_SIDE);
    const regions = runs.flatMap((ys) => runs.map((xs) => ys.flatMap((y) => xs.map((x) => y * side + x))));
    return averaged(tokens, regions);
  }

  async embedText(text: string): Promise<Float32Array> {
    const tokens = await this.#pool.run('textTokens', { model: this.#folders.bert, text });
    return averaged(tokens, runsOver(tokens.rows, SEQUENCE_LENGTH));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool[Symbol.asyncDispose]();
  }
}
