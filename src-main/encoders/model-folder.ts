import { constants, readFileSync, statSync } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { packageFile } from '../system/package-file.ts';
import { waitForLock } from '../system/process-lock.ts';
import type { Task } from '../system/progress.ts';
import { UserError } from '../system/user-error.ts';
import { WorkerPool } from '../system/worker-pool.ts';
import type * as BuildJobs from './build-worker.ts';
import { download, isIntact } from './download.ts';
import { CHECKPOINT_FILE, TOWER_FILES } from './siglip-config.ts';

const manifest = z
  .object({
    repository: z.string(),
    revision: z.string(),
    files: z.array(z.object({ name: z.string(), bytes: z.int(), sha256: z.string() })),
  })
  .parse(JSON.parse(readFileSync(packageFile('models', 'siglip-base-patch16-224.json'), 'utf8')));

/** Embeddings can be compared only with those of the same model. */
export const MODEL_ID = `${manifest.repository}@${manifest.revision}`;

export const modelFolderIn = (models: string): string => join(models, basename(manifest.repository));

/** The checkpoint is needed only to build the towers, so a folder copied without it is ready too. */
export function isModelReady(folder: string): boolean {
  return missingFrom(folder).length === 0;
}

function missingFrom(folder: string): string[] {
  const sizeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.size;
  const published = manifest.files.filter(({ name, bytes }) => name !== CHECKPOINT_FILE && sizeOf(name) !== bytes);
  return [...published.map(({ name }) => name), ...Object.values(TOWER_FILES).filter((name) => !sizeOf(name))];
}

/** Downloads and builds whatever the folder lacks. A ready folder is not written to, and costs no request. */
export async function prepareModel(folder: string, task: Task): Promise<void> {
  if (isModelReady(folder)) return;
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch {
    throw new UserError(
      `The model folder ${folder} cannot be written to, and lacks a whole ${missingFrom(folder)[0]}.`,
    );
  }
  task.report({ stage: 'build', done: 0, total: 0 });
  // Several libraries may share one model folder.
  using _lock = await waitForLock(join(folder, '.lock'), task.signal);
  if (isModelReady(folder)) return;
  await downloadMissing(folder, task);
  task.report({ stage: 'build', done: 0, total: 0 });
  await using pool = new WorkerPool<typeof BuildJobs>('build-worker', import.meta.url, 2);
  const towers = ['image', 'text'] as const;
  await Promise.all(towers.map((tower) => pool.run('buildTower', { folder, tower }, { signal: task.signal })));
}

async function downloadMissing(folder: string, { report, signal }: Task) {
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
