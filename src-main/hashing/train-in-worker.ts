import type { Task } from '../system/progress.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import type { Heads } from './hash-functions.ts';
import type { LibrarySample } from './library-pairs.ts';
import type * as TrainingJobs from './train-worker.ts';
import type { Step } from './ucgkanh/train.ts';

/** Trains in a process of its own, which gives all its memory back when it ends. */
export async function trainInWorker(sample: LibrarySample, bits: number, seed: number, task: Task): Promise<Heads> {
  await using pool = new WorkerPool<typeof TrainingJobs>('train-worker', import.meta.url, 1);
  const onMessage = ({ done, total }: Step) => task.report({ stage: 'train', done, total });
  return await pool.run('trainOnLibrary', { sample, bits, seed }, { signal: task.signal, onMessage });
}
