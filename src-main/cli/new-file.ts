import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { replaceFile } from '../system/replace-file.ts';
import { fileProblem, UserError } from '../system/user-error.ts';

/** Saves an answer of the engine's as a file, never over one that is there. Gives its full path. */
export async function saveAsNew(file: string, { body }: { body: ReadableStream | null }): Promise<string> {
  const path = resolve(file);
  if (existsSync(path)) throw new UserError(`There is already a file ${path}. Choose another name.`);
  await replaceFile(path, body ?? '').catch((error: NodeJS.ErrnoException) => {
    throw new UserError(
      `Cannot write ${path}. ${error.code === 'ENOENT' ? 'Its folder does not exist.' : fileProblem(error)}`,
    );
  });
  return path;
}
