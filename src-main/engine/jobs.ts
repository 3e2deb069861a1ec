import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Progress, Task } from '../system/progress.ts';
import { messageOf } from '../system/user-error.ts';

export interface Job {
  id: string;
  state: 'waiting' | 'running' | 'done' | 'failed';
  progress: Progress | null;
  error: string | null;
}

const REMEMBERED = 100;

/** Work that changes the library, run one job at a time while searches go on. */
export class Jobs implements AsyncDisposable {
  readonly #inTurn = pLimit(1);
  readonly #stop = new AbortController();
  readonly #jobs: { job: Job; ended: Promise<void> }[] = [];

  start(work: (task: Task) => Promise<void>): Job {
    const job: Job = { id: randomUUID(), state: 'waiting', progress: null, error: null };
    const { signal } = this.#stop;
    const ended = this.#inTurn(async () => {
      try {
        signal.throwIfAborted();
        job.state = 'running';
        await work({ signal, report: (progress) => (job.progress = progress) });
        job.state = 'done';
      } catch (error) {
        job.state = 'failed';
        job.error = messageOf(error);
      }
    });
    if (this.#jobs.push({ job, ended }) > REMEMBERED) this.#jobs.shift();
    return job;
  }

  /** The job that is running, or else the last that ran. */
  current(): Job | null {
    return (this.#jobs.find(({ job }) => job.state === 'running') ?? this.#jobs.at(-1))?.job ?? null;
  }

  /** A job's state as soon as it ends, or after `ms` if that is sooner. */
  async follow(id: string, ms: number): Promise<Job | undefined> {
    const entry = this.#jobs.find(({ job }) => job.id === id);
    if (entry) await Promise.race([entry.ended, setTimeout(ms, undefined, { ref: false })]);
    return entry?.job;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stop.abort();
    await this.#jobs.at(-1)?.ended;
  }
}
