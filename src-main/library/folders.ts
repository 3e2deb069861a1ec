import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Task } from '../system/progress.ts';
import { fileProblem, UserError } from '../system/user-error.ts';
import type { Catalogue } from './catalogue.ts';
import { foldersAbove, isUnreachable, type Scan, scanFolders } from './scan.ts';

export const rootsOf = (catalogue: Catalogue): string[] =>
  catalogue.column<string>`SELECT path FROM folders ORDER BY rowid`;

/** Adds folders, given as absolute paths: all of them, or none if one is not a folder. */
export async function addFolders(catalogue: Catalogue, paths: string[]): Promise<void> {
  const known = rootsOf(catalogue);
  // A known folder may be offline.
  for (const path of paths.filter((path) => !known.includes(path))) {
    const problem = await stat(path).then((found) => (found.isDirectory() ? '' : 'It is not a folder.'), fileProblem);
    if (problem) throw new UserError(`Cannot index ${path}. ${problem}`);
  }
  for (const path of paths) catalogue.run`INSERT OR IGNORE INTO folders (path) VALUES (${path})`;
}

/** Scans the library's folders against what was seen of them last time. */
export async function scanLibrary(catalogue: Catalogue, task: Task) {
  const seen = catalogue.all<{ path: string; identity: string }>`SELECT path, identity FROM seen_folders`;
  const before = new Map(seen.map(({ path, identity }) => [path, identity]));
  const roots = rootsOf(catalogue);
  const scan = await scanFolders(roots, before, task);

  /** Call it once the photos are in line with the scan, so that a run which is stopped decides the same again. */
  const remember = () =>
    catalogue.transaction(() => {
      for (const [path, identity] of scan.folders) {
        if (before.get(path) !== identity)
          catalogue.run`INSERT OR REPLACE INTO seen_folders VALUES (${path}, ${identity})`;
      }
      forgetVacated(catalogue, roots, scan);
      for (const path of before.keys()) {
        if (!scan.folders.has(path) && !isUnreachable(path, scan))
          catalogue.run`DELETE FROM seen_folders WHERE path = ${path}`;
      }
    });
  return { scan, remember };
}

/** A folder that has vanished is no problem once it has no photos left: they were deleted, or found elsewhere. */
function forgetVacated(catalogue: Catalogue, roots: string[], scan: Scan) {
  const offline = catalogue.column<string>`SELECT path FROM photos WHERE offline`;
  const holdingPhotos = new Set(offline.flatMap((path) => [...foldersAbove(path)]));
  for (const root of roots.filter((path) => scan.vanished.has(path) && !holdingPhotos.has(path) && !existsSync(path))) {
    catalogue.run`DELETE FROM folders WHERE path = ${root}`;
  }
  for (const path of scan.vanished.difference(holdingPhotos)) {
    catalogue.run`DELETE FROM skipped WHERE path = ${path}`;
    scan.unreachable.delete(path);
  }
}
