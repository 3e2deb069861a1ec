import { createHash } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import type { FoundFile } from '../found-file.ts';

/** Changes when a name in the folder comes or goes, but not when a file is rewritten. A digest starts with it. */
export const folderStampOf = ({ dev, ino, mtimeNs, ctimeNs }: BigIntStats): string =>
  `${dev}:${ino}:${mtimeNs}:${ctimeNs} `;

/** Changes whenever anything does that a scan would say of the files directly in a folder. */
export function digestOf(stamp: string, files: FoundFile[], placeholders: string[]): string {
  const numbers = new Float64Array(4 * files.length);
  let at = 0;
  for (const { bytes, modified, changed, inode } of files) {
    numbers[at++] = bytes;
    numbers[at++] = modified;
    numbers[at++] = changed;
    numbers[at++] = inode;
  }
  const paths = [files.map(({ path }) => path).join('\0'), ...placeholders].join('\0\0');
  return stamp + createHash('sha1').update(numbers).update(paths).digest('base64');
}
