import { extname } from 'node:path';
import Tinypool from 'tinypool';
import { UserError } from './user-error.ts';

/** The worker died during a job: a native crash, or the system ran out of memory. */
export class WorkerCrash extends Error {}

type Input<Job> = Job extends (input: infer Argument) => unknown ? Argument : never;
type Output<Job> = Job extends (input: never) => infer Result ? Awaited<Result> : never;

interface RunOptions {
  /** Aborting kills the worker. */
  signal?: AbortSignal;
  /** Hears what the job passes to `process.send`. */
  onMessage?: (message: never) => void;
}

const IDLE_MS = 10 * 60_000;

/** Child processes, started when needed, that run the functions which the module `Jobs` exports. */
export class WorkerPool<Jobs> implements AsyncDisposable {
  readonly #pool: Tinypool;

  /** `name` is the worker module's file name with no extension, and `beside` the URL of a module in its folder. */
  constructor(name: string, beside: string, size: number) {
    this.#pool = new Tinypool({
      filename: new URL(name + extname(beside), beside).href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: 0,
      maxThreads: size,
      idleTimeout: IDLE_MS,
      env: process.env as Record<string, string>,
      execArgv: [],
    });
    // A worker that dies while idle costs nothing: the next job starts another.
    this.#pool.on('error', () => undefined);
  }

  async run<Name extends keyof Jobs & string>(name: Name, input: Input<Jobs[Name]>, options: RunOptions = {}) {
    const { signal, onMessage } = options;
    const channel = onMessage && { postMessage: onMessage as (message: unknown) => void };
    try {
      return (await this.#pool.run(input, { name, signal, channel })) as Output<Jobs[Name]>;
    } catch (error) {
      signal?.throwIfAborted();
      throw revive(error as Error);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool.destroy();
  }
}

/** An error thrown in a worker arrives as a plain object. */
function revive(error: Error): Error {
  if (error.name === 'UserError') return new UserError(error.message);
  if (error.message === 'Worker exited unexpectedly') return new WorkerCrash('A background process crashed.');
  return Object.assign(new Error(error.message), error);
}
