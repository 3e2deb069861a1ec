// A folder is checked when the rows of its photos, skipped files and caption files are in line with what a scan saw
// there. It is marked unchecked before any of them changes, so a run that is stopped leaves it to the next.
import { dirname } from 'node:path';
import type { Catalogue } from '../catalogue.ts';
import { isUnreachable, replacedFolderOf, type Scan } from './scan.ts';

/** These stand for the digest of a folder that a scan did not read. */
const [UNREACHABLE, MISSING] = ['unreachable', 'missing'];

const allDigests = (catalogue: Catalogue) =>
  new Map(catalogue.json<[string, string][]>`
    SELECT json_group_array(json_array(path, digest)) FROM photo_folders WHERE digest NOTNULL`);

/** By path. A folder is left out if it has a file to try again, or a photo that has lost its picture. */
export function checkedDigests(catalogue: Catalogue): Map<string, string> {
  const digests = allDigests(catalogue);
  for (const path of catalogue.column<string>`SELECT path FROM skipped WHERE stamp ISNULL`)
    digests.delete(dirname(path));
  const unfinished = catalogue.column<string>`
    SELECT path FROM photo_folders WHERE id IN (SELECT folder_id FROM photos WHERE picture_id ISNULL)`;
  for (const path of unfinished) digests.delete(path);
  return digests;
}

const absenceOf = (folder: string, scan: Scan) => (isUnreachable(folder, scan) ? UNREACHABLE : MISSING);

/** Marks the folders of which this scan says something else than the last did. */
export function markUnchecked(catalogue: Catalogue, scan: Scan): void {
  const mark = (path: string) =>
    catalogue.run`INSERT INTO photo_folders (path) VALUES (${path}) ON CONFLICT DO UPDATE SET digest = NULL`;
  for (const path of scan.changed.keys()) mark(path);
  for (const [path, digest] of allDigests(catalogue))
    if (!scan.folders.has(path) && (digest !== absenceOf(path, scan) || replacedFolderOf(path, scan))) mark(path);
}

/** Those that the scan has listed, or has found to be absent. */
export const uncheckedFolders = (catalogue: Catalogue, scan: Scan): string[] =>
  catalogue.column<string>`SELECT path FROM photo_folders WHERE digest ISNULL ORDER BY path`.filter(
    (path) => scan.changed.has(path) || !scan.folders.has(path),
  );

export function markChecked(catalogue: Catalogue, scan: Scan, except: Set<string>): void {
  catalogue.transaction(() => {
    for (const path of uncheckedFolders(catalogue, scan).filter((folder) => !except.has(folder))) {
      const digest = scan.changed.get(path) ?? absenceOf(path, scan);
      catalogue.run`UPDATE photo_folders SET digest = ${digest} WHERE path = ${path}`;
    }
    catalogue.run`
      DELETE FROM photo_folders
      WHERE digest = ${MISSING} AND NOT EXISTS (SELECT 1 FROM photos WHERE folder_id = photo_folders.id)`;
  });
}
