import { isPictureName } from '../../media/file-kinds.ts';
import type { Catalogue } from '../catalogue.ts';
import type { Scan } from '../scanning/scan.ts';

export const ONLINE_ONLY =
  'It is online only, and reading it would download it. Keep it on this device, or index with --download.';

/** With a stamp, the file is left alone for as long as that holds. */
export function skip(catalogue: Catalogue, path: string, reason: string | null, stamp: string | null = null): void {
  catalogue.run`INSERT OR REPLACE INTO skipped VALUES (${path}, ${reason}, ${stamp})`;
}

/** Starts the list of skipped files anew, and returns the paths on it that are not worth another try. */
export function renewSkipped(catalogue: Catalogue, scan: Scan, stampNow: (path: string) => string | undefined) {
  catalogue.run`DELETE FROM skipped WHERE stamp ISNULL`;
  const lasting = new Set<string>();
  for (const { path, stamp } of catalogue.all<Record<'path' | 'stamp', string>>`SELECT path, stamp FROM skipped`) {
    if (stampNow(path) === stamp) lasting.add(path);
    else catalogue.run`DELETE FROM skipped WHERE path = ${path}`;
  }
  for (const path of scan.broken) skip(catalogue, path, 'It is a link to a file that does not exist.');
  for (const path of scan.placeholders) if (isPictureName(path)) skip(catalogue, path, ONLINE_ONLY);
  for (const [path, reason] of scan.unreachable) skip(catalogue, path, reason);
  return lasting;
}

export function giveAnotherTry(catalogue: Catalogue): void {
  catalogue.run`UPDATE skipped SET stamp = NULL`;
}
