import type { Job } from '../src-main/engine/jobs.ts';
import { describeProgress } from '../src-main/system/progress.ts';
import { byId, engine, resultOf } from './engine.ts';

/** Follows a job to its end, telling how far it is. The signal stops the job itself. */
export async function follow<Result>(job: Job<Result>, signal: AbortSignal, onprogress?: (text: string) => void) {
  // If the engine has gone, so has the job.
  const stop = () => void engine.jobs[':id'].cancel.$post(byId(job.id)).catch(() => undefined);
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);
  let { notes } = job;
  const result = await resultOf(engine, job, (now) => {
    notes = now.notes;
    if (now.progress) onprogress?.(describeProgress(now.progress, now.secondsLeft));
  }).finally(() => signal.removeEventListener('abort', stop));
  return { ...result, notes };
}
