import { sep } from 'node:path';
import { isPictureName } from '../../media/file-kinds.ts';
import type { Catalogue } from '../catalogue.ts';
import { boundsBelow } from '../found-file.ts';
import { type FoundPicture, wholeStampOf } from '../scanning/listing.ts';
import type { Scan } from '../scanning/scan.ts';

export const ONLINE_ONLY =
  'It is online only, and reading it would download it. Keep it on this device, or index with --download.';

/** With a stamp, the file is left alone for as long as that holds. */
export function skip(catalogue: Catalogue, path: string, reason: string | null, stamp: string | null = null): void {
  catalogue.run`INSERT OR REPLACE INTO skipped VALUES (${path}, ${reason}, ${stamp})`;
}

/** Drops the files that are tried every time from the list, and adds those that the scan could not look at. */
export function renewSkipped(catalogue: Catalogue, scan: Scan): void {
  catalogue.run`DELETE FROM skipped WHERE stamp ISNULL`;
  for (const path of scan.broken) skip(catalogue, path, 'It is a link to a file that does not exist.');
  for (const path of scan.placeholders) if (isPictureName(path)) skip(catalogue, path, ONLINE_ONLY, 'placeholder');
  for (const [path, reason] of scan.unreachable) skip(catalogue, path, reason);
}

/** Drops a folder's files from the list if they have changed, and gives the rest: they are not worth another try. */
export function lastingSkips(catalogue: Catalogue, scan: Scan, folder: string, onDisk: Map<string, FoundPicture>) {
  const [after, before] = boundsBelow(folder);
  const skipped = catalogue.all<Record<'path' | 'stamp', string>>`
    SELECT path, stamp FROM skipped
    WHERE path > ${after} AND path < ${before} AND NOT instr(substr(path, length(${after}) + 1), ${sep}) AND stamp NOTNULL`;
  const lasting = new Set<string>();
  for (const { path, stamp } of skipped) {
    const file = onDisk.get(path);
    if (file ? wholeStampOf(file) === stamp : scan.placeholders.has(path)) lasting.add(path);
    else catalogue.run`DELETE FROM skipped WHERE path = ${path}`;
  }
  return lasting;
}

export function giveAnotherTry(catalogue: Catalogue): void {
  catalogue.run`UPDATE skipped SET stamp = NULL`;
}
