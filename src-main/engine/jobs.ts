import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Progress, Task } from '../system/progress.ts';
import { messageOf } from '../system/user-error.ts';

export interface Job {
  id: string;
  state: 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';
  progress: Progress | null;
  /** What it has had to say, such as where training runs. */
  notes: string[];
  error: string | null;
}

const REMEMBERED = 100;

/** Work that changes the library, run one job at a time while searches go on. */
export class Jobs implements AsyncDisposable {
  readonly #inTurn = pLimit(1);
  readonly #jobs: { job: Job; stop: AbortController; ended: Promise<void> }[] = [];

  start(work: (task: Task) => Promise<void>): Job {
    const job: Job = { id: randomUUID(), state: 'waiting', progress: null, notes: [], error: null };
    const stop = new AbortController();
    const { signal } = stop;
    const ended = this.#inTurn(async () => {
      try {
        signal.throwIfAborted();
        job.state = 'running';
        await work({ signal, report: (progress) => (job.progress = progress), note: (text) => job.notes.push(text) });
        job.state = 'done';
      } catch (error) {
        job.state = signal.aborted ? 'cancelled' : 'failed';
        if (!signal.aborted) job.error = messageOf(error);
      }
    });
    if (this.#jobs.push({ job, stop, ended }) > REMEMBERED) this.#jobs.shift();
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

  /** Stops the job that is running and those that wait. What has been indexed stays, and so do the old codes. */
  async cancel(): Promise<void> {
    for (const { stop } of this.#jobs) stop.abort();
    await this.#jobs.at(-1)?.ended;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.cancel();
  }
}
