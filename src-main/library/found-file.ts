import { dirname, sep } from 'node:path';
import { LIMITS } from '../system/limits.ts';

export interface FoundFile {
  path: string;
  bytes: number;
  modified: number;
  /** The system's own time of change. An editor can keep a file's size and date, but not this. */
  changed: number;
  inode: number;
}

/** Changes whenever the file does. */
export const stampOf = ({ bytes, modified, changed }: Omit<FoundFile, 'path' | 'inode'>): string =>
  `${bytes}:${modified}:${changed}`;

/** It has a size, yet takes no room. Small files may lie in their folder's own record, and take none either. */
export const isPlaceholder = ({ size, blocks }: Record<'size' | 'blocks', number>): boolean =>
  blocks === 0 && size > 4_096 && size <= LIMITS.pictureBytes;

export function* foldersAbove(path: string): Generator<string> {
  while (dirname(path) !== path) yield (path = dirname(path));
}

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || foldersAbove(path).some((above) => above === folder);

/** The paths below a folder are those that sort between these two. */
export function boundsBelow(folder: string): [after: string, before: string] {
  const stem = folder.endsWith(sep) ? folder.slice(0, -1) : folder;
  return [stem + sep, stem + String.fromCharCode(sep.charCodeAt(0) + 1)];
}
