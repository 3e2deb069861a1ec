import { describeProgress, type Progress } from '../system/progress.ts';
import { printable } from './output.ts';

const [REDRAW_MS, LOG_MS] = [100, 10_000];
const CLEAR_LINE = '\r\x1b[K';

/** Progress on standard error: one line redrawn in a terminal, and a line now and then in a log. */
export class ProgressLine implements Disposable {
  #stage?: string;
  #shownAt = 0;

  show(progress: Progress, secondsLeft?: number | null): void {
    const { isTTY } = process.stderr;
    if (progress.stage === this.#stage && Date.now() - this.#shownAt < (isTTY ? REDRAW_MS : LOG_MS)) return;
    const line = describeProgress(progress, secondsLeft);
    process.stderr.write(isTTY ? CLEAR_LINE + line : `${line}\n`);
    [this.#stage, this.#shownAt] = [progress.stage, Date.now()];
  }

  /** A line that stays. */
  say(text: string): void {
    this.clear();
    console.error(printable(text));
  }

  clear(): void {
    if (process.stderr.isTTY && this.#stage) process.stderr.write(CLEAR_LINE);
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
