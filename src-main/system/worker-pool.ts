import { extname } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import Tinypool from 'tinypool';
import { ROOMY_HEAP } from './engine-process.ts';
import { UserError } from './user-error.ts';

/** The worker died during a job: a native crash, or the system ran out of memory. */
export class WorkerCrash extends Error {}

/** The worker fell silent, and was killed. */
export class WorkerStall extends Error {
  override message = 'it stopped answering';
}

type Input<Job> = Job extends (input: infer Argument) => unknown ? Argument : never;
type Output<Job> = Job extends (input: never) => infer Result ? Awaited<Result> : never;

interface RunOptions {
  /** Aborting kills the worker. */
  signal?: AbortSignal;
  /** Hears what the job passes to `process.send`. */
  onMessage?: (message: never) => void;
  /** How long the job may run with no message. */
  patienceMs?: number;
}

const IDLE_MS = 10 * 60_000;
const TICKS = 20;
/** On Linux a priority is a thread's, and is passed on to new threads, so this runs before any is started. It cannot be raised. */
const LOWER_PRIORITY = 'data:text/javascript,import os from "node:os"; os.setPriority(Math.max(10, os.getPriority()));';

/** Child processes, started when needed, that run the functions which the module `Jobs` exports. */
export class WorkerPool<Jobs> implements AsyncDisposable {
  readonly #pool: Tinypool;
  /** Jobs wait here, and not in the pool, so that waiting uses up no patience. */
  readonly #inTurn: LimitFunction;

  /**
   * `name` is the worker module's file name with no extension, and `beside` the URL of a module in its folder.
   * Workers in the `background` give way to searches, and to the user's other programs.
   */
  constructor(name: string, beside: string, size: number, { background = false } = {}) {
    this.#inTurn = pLimit(size);
    this.#pool = new Tinypool({
      filename: new URL(name + extname(beside), beside).href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: 0,
      maxThreads: size,
      idleTimeout: IDLE_MS,
      env: {
        // glibc would hand a picture's memory back to the system, and fault it in again for the next.
        ...(background && { MALLOC_TOP_PAD_: String(2 ** 25) }),
        ...(process.env as Record<string, string>),
        // ONNX Runtime, which only workers load, would report each session to Microsoft.
        ORT_DISABLE_TELEMETRY: '1',
      },
      execArgv: background ? [ROOMY_HEAP, '--import', LOWER_PRIORITY] : [],
    });
    // A worker that dies while idle costs nothing: the next job starts another.
    this.#pool.on('error', () => undefined);
  }

  run<Name extends keyof Jobs & string>(name: Name, input: Input<Jobs[Name]>, options: RunOptions = {}) {
    return this.#inTurn(() => this.#run(name, input, options)) as Promise<Output<Jobs[Name]>>;
  }

  async #run(name: string, input: unknown, { signal: given, onMessage, patienceMs }: RunOptions): Promise<unknown> {
    const stall = new AbortController();
    const signal = given ? AbortSignal.any([given, stall.signal]) : stall.signal;
    // Ticks are counted, and not the time, so that a night's sleep with the lid closed is just one.
    let ticks = 0;
    const tick = () => ++ticks >= TICKS && stall.abort(new WorkerStall());
    using _timer = patienceMs === undefined ? undefined : setInterval(tick, patienceMs / TICKS);
    const channel = onMessage && { postMessage: (message: unknown) => ((ticks = 0), onMessage(message as never)) };
    try {
      signal.throwIfAborted();
      return await this.#pool.run(input, { name, signal, channel });
    } catch (error) {
      signal.throwIfAborted();
      throw revive(error as Error);
    }
  }

  /** Ends each worker once it is idle, which frees all that it has loaded. Later jobs start new ones. */
  recycle(): Promise<void> {
    return this.#pool.recycleWorkers();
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
