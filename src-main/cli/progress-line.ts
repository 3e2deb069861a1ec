import type { Job } from '../engine/jobs.ts';
import { describeProgress } from '../system/progress.ts';

const LOG_EVERY_MS = 10_000;
const CLEAR_LINE = '\r\x1b[K';

/** A job's progress on standard error: one line redrawn in a terminal, and a line now and then in a log. */
export class ProgressLine implements Disposable {
  #stage?: string;
  #loggedAt = 0;

  show({ state, progress }: Job): void {
    if (state !== 'waiting' && !(state === 'running' && progress)) return;
    const text = progress ? describeProgress(progress) : 'Waiting for other work on this library to finish';
    const stage = progress?.stage ?? state;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
    else if (stage !== this.#stage || Date.now() - this.#loggedAt > LOG_EVERY_MS) {
      console.error(text);
      this.#loggedAt = Date.now();
    }
    this.#stage = stage;
  }

  [Symbol.dispose](): void {
    if (process.stderr.isTTY && this.#stage) process.stderr.write(CLEAR_LINE);
  }
}
