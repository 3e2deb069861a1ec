import { existsSync } from 'node:fs';
import type { Task } from '../../system/progress.ts';
import type { Catalogue } from '../catalogue.ts';
import { scopeOf } from '../folders.ts';
import { foldersAbove } from '../found-file.ts';
import type { Library } from '../library.ts';
import { isUnreachable, type Scan, scanFolders } from './scan.ts';

/** Scans the library's folders against what was seen of them last time. */
export async function scanLibrary(library: Library, download: boolean | undefined, task: Task) {
  const { catalogue } = library;
  const seen = catalogue.all<{ path: string; identity: string }>`SELECT path, identity FROM seen_folders`;
  const before = new Map(seen.map(({ path, identity }) => [path, identity]));
  const scope = scopeOf(library);
  const scan = await scanFolders({ ...scope, before, download }, task);

  /** Call it once the photos are in line with the scan, so that a run which is stopped decides the same again. */
  const remember = () =>
    catalogue.transaction(() => {
      for (const [path, identity] of scan.folders) {
        if (before.get(path) !== identity)
          catalogue.run`INSERT OR REPLACE INTO seen_folders VALUES (${path}, ${identity})`;
      }
      forgetVacated(catalogue, scope.roots, scan);
      for (const path of before.keys()) {
        if (!scan.folders.has(path) && !isUnreachable(path, scan))
          catalogue.run`DELETE FROM seen_folders WHERE path = ${path}`;
      }
      catalogue.run`DELETE FROM other_libraries`;
      for (const path of scan.otherLibraries) catalogue.run`INSERT INTO other_libraries VALUES (${path})`;
    });
  return { scan, remember };
}

/** A folder that has vanished is no problem once it has no photos left: they were deleted, or found elsewhere. */
function forgetVacated(catalogue: Catalogue, roots: string[], scan: Scan) {
  const offline = catalogue.column<string>`SELECT path FROM photos WHERE offline`;
  const holdingPhotos = new Set(offline.flatMap((path) => [...foldersAbove(path)]));
  const wasVacated = new Set(catalogue.column<string>`SELECT path FROM folders WHERE vacated`);
  for (const root of roots) {
    const isVacated = wasVacated.has(root)
      ? !scan.folders.has(root)
      : scan.vanished.has(root) && !holdingPhotos.has(root) && !existsSync(root);
    catalogue.run`UPDATE folders SET vacated = ${Number(isVacated)} WHERE path = ${root}`;
    if (isVacated) scan.vanished.add(root);
  }
  for (const path of scan.vanished.difference(holdingPhotos)) {
    catalogue.run`DELETE FROM skipped WHERE path = ${path}`;
    scan.unreachable.delete(path);
  }
}
