import { constants, statSync } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { waitForLock } from '../system/process-lock.ts';
import type { Task } from '../system/progress.ts';
import { UserError } from '../system/user-error.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import type * as BuildJobs from './build-worker.ts';
import { download, isIntact } from './download.ts';
import { builtFilesOf, CHECKPOINT_FILE, type Model, SIGLIP } from './models.ts';

/** Embeddings can be compared only with those of the same model. */
export const MODEL_ID = SIGLIP.id;

export const modelFolderIn = (models: string, model = SIGLIP): string => join(models, model.name);

/** The checkpoint is needed only to build the graphs, so a folder copied without it is ready too. */
export function isModelReady(folder: string, model = SIGLIP): boolean {
  return missingFrom(folder, model).length === 0;
}

function missingFrom(folder: string, { files, networks }: Model): string[] {
  const sizeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.size;
  const published = files.filter(({ name, bytes }) => name !== CHECKPOINT_FILE && sizeOf(name) !== bytes);
  const built = networks.flatMap(builtFilesOf).filter((name) => !sizeOf(name));
  return [...published.map(({ name }) => name), ...built];
}

/** Downloads and builds whatever the folder lacks. A ready folder is not written to, and costs no request. */
export async function prepareModel(folder: string, task: Task, model = SIGLIP): Promise<void> {
  if (isModelReady(folder, model)) return;
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch {
    throw new UserError(
      `The model folder ${folder} cannot be written to, and lacks a whole ${missingFrom(folder, model)[0]}.`,
    );
  }
  task.report({ stage: 'build', done: 0, total: 0 });
  // Several libraries may share one model folder.
  using _lock = await waitForLock(join(folder, '.lock'), task.signal);
  if (isModelReady(folder, model)) return;
  await downloadMissing(folder, model, task);
  task.report({ stage: 'build', done: 0, total: 0 });
  await using pool = new WorkerPool<typeof BuildJobs>('build-worker', import.meta.url, 2);
  await Promise.all(
    model.networks.map((network) => pool.run('buildNetwork', { folder, network }, { signal: task.signal })),
  );
}

async function downloadMissing(folder: string, manifest: Model, { report, signal }: Task) {
  const hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co';
  const total = manifest.files.reduce((sum, { bytes }) => sum + bytes, 0);
  let finished = 0;
  for (const { name, bytes, sha256 } of manifest.files) {
    const url = `${hub}/${manifest.repository}/resolve/${manifest.revision}/${name}`;
    const wanted = { url, file: join(folder, name), bytes, sha256 };
    if (!(await isIntact(wanted))) {
      await download(wanted, (done) => report({ stage: 'download', done: finished + done, total }), signal);
    }
    finished += bytes;
  }
}
