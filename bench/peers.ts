import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { fileURLToPath } from 'node:url';
import { Random } from '../src-main/system/random.ts';
import { run, scratch, shared } from './harness.ts';

/** The launcher of rclip, which works on the folder that it is run in. */
export const rclip = (): string => run(shared('tools', 'rclip-peer'), [scratch('rclip')]).trim();

export const forgetRclipIndex = (): void => rmSync(scratch('rclip', 'data', 'db.sqlite3'), { force: true });

/** Gives rclip an index of this many photos, and gives their folder. Its search takes as long whatever their vectors. */
export function fillRclipIndex(rows: number): string {
  const [folder, random] = [scratch('rclip-photos'), new Random(1)];
  mkdirSync(folder, { recursive: true });
  forgetRclipIndex();
  run(rclip(), ['a dog'], { cwd: folder });
  using index = new DatabaseSync(scratch('rclip', 'data', 'db.sqlite3'));
  const insert = index.prepare('INSERT INTO images (filepath, modified_at, size, vector) VALUES (?, 0, 0, ?)');
  const numbers = Float32Array.from({ length: rows + 512 }, () => random.normal());
  index.exec('BEGIN');
  for (let row = 0; row < rows; row++) insert.run(join(folder, `DSC_${row}.JPG`), numbers.slice(row, row + 512));
  index.exec('COMMIT');
  return folder;
}

/** The milliseconds that FAISS takes for each query. faiss-peer.py says what the files hold. */
export function faiss(kind: 'flat' | 'binary', width: number, rowsFile: string, queriesFile: string): number[] {
  const python = scratch('faiss', 'bin', 'python');
  if (!existsSync(python)) run('python3', ['-m', 'venv', scratch('faiss')]);
  run(python, ['-m', 'pip', 'install', '--quiet', 'faiss-cpu']);
  const script = fileURLToPath(new URL('faiss-peer.py', import.meta.url));
  return JSON.parse(run(python, [script, kind, String(width), rowsFile, queriesFile])) as number[];
}
