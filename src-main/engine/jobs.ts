import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Progress, Task } from '../system/progress.ts';
import { messageOf } from '../system/user-error.ts';

export interface Job<Result = unknown> {
  id: string;
  /** `rescan` is an update that nobody asked for. */
  kind: 'update' | 'rescan' | 'train' | 'keywords' | 'model' | 'tidy' | 'export' | 'duplicates';
  state: 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';
  progress: Progress | null;
  /** Of the present stage, once there is enough to judge by. */
  secondsLeft: number | null;
  /** What it has had to say, such as where training runs. */
  notes: string[];
  /** Once it has taken a step of training. */
  curve?: Curve;
  error: string | null;
  result: Result | null;
}

export interface Curve {
  device: string;
  steps: number;
  /** The mean loss of each `stride` steps so far. */
  losses: number[];
  stride: number;
}

const CURVE_POINTS = 100;
const REMEMBERED = 20;
const JUDGE_AFTER_MS = 3_000;

export const isUnfinished = ({ state }: Job): boolean => state === 'waiting' || state === 'running';

/** Long work, run one job at a time while searches go on. */
export class Jobs implements AsyncDisposable {
  readonly #inTurn = pLimit(1);
  #jobs: { job: Job; stop: AbortController; ended: Promise<void> }[] = [];

  start<Result>(kind: Job['kind'], work: (task: Task) => Promise<Result>): Job<Result> {
    const job: Job<Result> = {
      id: randomUUID(),
      kind,
      state: 'waiting',
      progress: null,
      secondsLeft: null,
      notes: [],
      error: null,
      result: null,
    };
    const stop = new AbortController();
    const { signal } = stop;
    const ended = this.#inTurn(async () => {
      try {
        signal.throwIfAborted();
        job.state = 'running';
        job.result = (await work({ signal, report: reporterFor(job), note: (text) => job.notes.push(text) })) ?? null;
        job.state = 'done';
      } catch (error) {
        job.state = signal.aborted ? 'cancelled' : 'failed';
        if (!signal.aborted) job.error = explain(messageOf(error));
      }
    });
    const recent = this.#jobs.length - REMEMBERED;
    this.#jobs = [
      ...this.#jobs.filter((entry, index) => index > recent || isUnfinished(entry.job)),
      { job, stop, ended },
    ];
    return job;
  }

  /** The job that is running, or else the last that ran. */
  current(): Job | null {
    return (this.#jobs.find(({ job }) => job.state === 'running') ?? this.#jobs.at(-1))?.job ?? null;
  }

  isWaiting(...kinds: Job['kind'][]): boolean {
    return this.#jobs.some(({ job }) => job.state === 'waiting' && kinds.includes(job.kind));
  }

  /** A job's state as soon as it ends, or after `ms` if that is sooner. */
  async follow(id: string, ms: number): Promise<Job | undefined> {
    const entry = this.#jobs.find(({ job }) => job.id === id);
    if (entry) await Promise.race([entry.ended, setTimeout(ms, undefined, { ref: false })]);
    return entry?.job;
  }

  /** Stops one job, or else all. What has been indexed stays, and so do the old codes. */
  async cancel(id?: string): Promise<void> {
    const stopped = this.#jobs.filter(({ job }) => (id ?? job.id) === job.id);
    for (const { stop } of stopped) stop.abort();
    await stopped.findLast(({ job }) => id === undefined || job.state === 'running')?.ended;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.cancel();
  }
}

function reporterFor(job: Job): Task['report'] {
  let first = { at: 0, done: 0 };
  return (progress) => {
    const { stage, done, total } = progress;
    const now = performance.now();
    if (stage !== job.progress?.stage || total !== job.progress.total || done < job.progress.done)
      first = { at: now, done };
    const canJudge = total > 0 && done > first.done && now - first.at > JUDGE_AFTER_MS;
    job.secondsLeft = canJudge ? Math.ceil(((total - done) * (now - first.at)) / (done - first.done) / 1000) : null;
    job.progress = progress;
    job.curve = extended(job.curve, progress);
  };
}

/** Training that starts again, on another back end, draws a new curve. */
function extended(curve: Curve | undefined, { done, total, step }: Progress): Curve | undefined {
  if (!step) return curve;
  const stride = Math.ceil(total / CURVE_POINTS);
  const losses = curve && done > 1 ? curve.losses : [];
  const [point, before] = [Math.floor((done - 1) / stride), (done - 1) % stride];
  losses[point] = (before * (losses[point] ?? 0) + step.loss) / (before + 1);
  return { device: step.device, steps: total, losses, stride };
}

/** SQLite, LanceDB and Node each have their own words for it. */
const explain = (message: string) =>
  /disk is full|No space left|not enough space/i.test(message)
    ? 'The disk is full. Make room and try again: what was finished has been kept.'
    : message;
