import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Task } from '../../system/progress.ts';
import { knownTables } from '../caption-files.ts';
import type { Catalogue } from '../catalogue.ts';
import { rootsOf, scopeOf } from '../folders.ts';
import { boundsBelow } from '../found-file.ts';
import type { Library } from '../library.ts';
import { checkedDigests, markUnchecked } from './checked-folders.ts';
import { type Identities, isUnreachable, type Scan, scanFolders, type ScanRequest } from './scan.ts';

/** Scans the library's folders against what was seen of them last time. */
export async function scanLibrary(
  library: Library,
  { download, touched }: Pick<ScanRequest, 'download' | 'touched'>,
  task: Task,
) {
  const { catalogue } = library;
  const tables = knownTables(catalogue);
  // What the scan must report every time, it finds only in a folder that it reads.
  const reported = [...tables, ...catalogue.column<string>`SELECT path FROM other_libraries`];
  const request = {
    ...scopeOf(library),
    before: seenFolders(catalogue),
    digests: checkedDigests(catalogue),
    tables: new Set(tables),
    touched: touched?.union(new Set(reported.map((path) => dirname(path)))),
    download,
  };
  return scanFolders(request, task);
}

const seenFolders = (catalogue: Catalogue): Identities =>
  new Map(catalogue.json<[string, string][]>`SELECT json_group_array(json_array(path, identity)) FROM seen_folders`);

/** Call it once the photos are in line with the scan, so that a run which is stopped decides the same again. */
export function rememberScan(catalogue: Catalogue, scan: Scan): void {
  catalogue.transaction(() => {
    const before = seenFolders(catalogue);
    for (const [path, identity] of scan.folders) {
      if (before.get(path) !== identity)
        catalogue.run`INSERT OR REPLACE INTO seen_folders VALUES (${path}, ${identity})`;
    }
    forgetVacated(catalogue, scan);
    for (const path of before.keys()) {
      if (!scan.folders.has(path) && !isUnreachable(path, scan))
        catalogue.run`DELETE FROM seen_folders WHERE path = ${path}`;
    }
    catalogue.run`DELETE FROM other_libraries`;
    for (const path of scan.otherLibraries) catalogue.run`INSERT INTO other_libraries VALUES (${path})`;
    if (scan.vanished.size > 0) markUnchecked(catalogue, scan);
  });
}

/** A folder that has vanished is no problem once it has no photos left: they were deleted, or found elsewhere. */
function forgetVacated(catalogue: Catalogue, scan: Scan) {
  const wasVacated = new Set(catalogue.column<string>`SELECT path FROM folders WHERE vacated`);
  for (const root of rootsOf(catalogue)) {
    const isVacated = wasVacated.has(root)
      ? !scan.folders.has(root)
      : scan.vanished.has(root) && !holdsOfflinePhotos(catalogue, root) && !existsSync(root);
    catalogue.run`UPDATE folders SET vacated = ${Number(isVacated)} WHERE path = ${root}`;
    if (isVacated) scan.vanished.add(root);
  }
  for (const path of scan.vanished) {
    if (!scan.unreachable.has(path) || holdsOfflinePhotos(catalogue, path)) continue;
    catalogue.run`DELETE FROM skipped WHERE path = ${path}`;
    scan.unreachable.delete(path);
  }
}

function holdsOfflinePhotos(catalogue: Catalogue, folder: string): boolean {
  const [after, before] = boundsBelow(folder);
  return Boolean(catalogue.get`SELECT 1 FROM photos WHERE path > ${after} AND path < ${before} AND offline != 0`);
}
