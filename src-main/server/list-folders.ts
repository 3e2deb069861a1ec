import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileProblem, UserError } from '../system/user-error.ts';

/** One step of the folder picker that a browser uses, having no dialog that gives a path. */
export async function listFolders(typed = '~') {
  const path = resolve(homedir(), typed.trim().replace(/^~(?=$|[\\/])/, '.'));
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    throw new UserError(`Cannot open ${path}. ${fileProblem(error)}`);
  });
  const folders = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    const child = join(path, entry.name);
    const target = entry.isSymbolicLink() ? await stat(child).catch(() => undefined) : entry;
    if (target?.isDirectory()) folders.push({ name: entry.name, path: child });
  }
  folders.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return { path, parent: dirname(path) === path ? null : dirname(path), folders };
}
