import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';

/**
 * Runs a script, named without its extension and `beside` a module's URL, and gives the one message that it posts.
 * A thread's end returns a decoder's memory at once, where the garbage collector lets gigabytes pile up.
 */
export async function inOwnThread<Result>(script: string, beside: string, workerData: unknown): Promise<Result> {
  const thread = new Worker(new URL(script + extname(beside), beside), {
    workerData,
    execArgv: [],
  });
  try {
    return ((await once(thread, 'message')) as [Result])[0];
  } finally {
    await thread.terminate();
  }
}
