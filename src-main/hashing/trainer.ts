import type { Task } from '../system/progress.ts';
import { messageOf, UserError } from '../system/user-error.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import { rankBackends } from './backends/choose-backend.ts';
import type { BackendChoice, BackendName } from './backends/names.ts';
import type * as Jobs from './train-worker.ts';
import type { Step } from './training-set.ts';

type TrainingJob = 'trainOnPairs' | 'trainOnLabels' | 'trainFeatures' | 'trainOnLibrary';
type Request<Name extends TrainingJob> = Parameters<(typeof Jobs)[Name]>[0]['request'];
type Result<Name extends TrainingJob> = Awaited<ReturnType<(typeof Jobs)[Name]>>;

/** A GPU's driver can hang. One that has been silent for this long has failed. */
const PATIENCE_MS = 120_000;

/** Trains in worker processes, one for each back end, so that a failing driver takes nothing else with it. */
export class Trainer implements AsyncDisposable {
  readonly #choice: BackendChoice;
  readonly #pools = new Map<BackendName, WorkerPool<typeof Jobs>>();
  /** The back ends still worth trying. The first is in use. */
  #order?: BackendName[];
  readonly #devices = new Map<BackendName, string>();

  constructor(choice: BackendChoice) {
    this.#choice = choice;
  }

  /** If a back end fails midway, the training starts again on the next, and later ones stay there. */
  async train<Name extends TrainingJob>(
    job: Name,
    request: Request<Name>,
    task: Task,
  ): Promise<Result<Name> & { backend: BackendName }> {
    const order = (this.#order ??= await this.#choose(task));
    for (;;) {
      const backend = order[0]!;
      const device = this.#devices.get(backend) ?? backend;
      const onStep = ({ done, total, loss }: Step) =>
        task.report({ stage: 'train', done, total, step: { loss, device } });
      try {
        return { ...((await this.#run(backend, job, { backend, request }, task, onStep)) as Result<Name>), backend };
      } catch (error) {
        task.signal.throwIfAborted();
        if (backend === 'wasm') throw error;
        await this.#close(order.shift()!);
        task.note(
          `Training on ${backend} failed (${messageOf(error).split('\n')[0]}), so it starts again on ${order[0]}.`,
        );
      }
    }
  }

  async #choose(task: Task): Promise<BackendName[]> {
    const start = (name: BackendName) => this.#run(name, 'start', name, task) as ReturnType<typeof Jobs.start>;
    const probe = (name: BackendName) => this.#run(name, 'probe', name, task) as ReturnType<typeof Jobs.probe>;
    const choice = this.#choice;
    const { order, reason } =
      choice === 'auto'
        ? await rankBackends({ start, probe })
        : { order: [...new Set([choice, 'wasm'] as const)], reason: '' };
    task.signal.throwIfAborted();
    for (const name of [...this.#pools.keys()]) if (name !== order[0]) await this.#close(name);
    const { device } = await start(order[0]!).catch((error: unknown) => {
      task.signal.throwIfAborted();
      throw new UserError(`The ${order[0]} back end cannot be used: ${messageOf(error)}.`);
    });
    this.#devices.set(order[0]!, `${order[0]}, using ${device}`);
    task.note(`Training runs on ${order[0]}, using ${device}${reason && ` (${reason})`}.`);
    return order;
  }

  async #run(
    backend: BackendName,
    job: keyof typeof Jobs,
    input: unknown,
    { signal }: Task,
    onStep?: (step: Step) => void,
  ) {
    if (!this.#pools.has(backend))
      this.#pools.set(backend, new WorkerPool('train-worker', import.meta.url, 1, { background: true }));
    const onMessage = (step: Step) => onStep?.(step);
    const options = { signal, onMessage, patienceMs: backend === 'wasm' ? undefined : PATIENCE_MS };
    return (await this.#pools.get(backend)!.run(job, input as never, options)) as unknown;
  }

  async #close(backend: BackendName) {
    await this.#pools.get(backend)?.[Symbol.asyncDispose]();
    this.#pools.delete(backend);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#pools.keys()].map((backend) => this.#close(backend)));
  }
}
