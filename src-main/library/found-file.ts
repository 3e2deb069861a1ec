import { dirname } from 'node:path';

export interface FoundFile {
  path: string;
  bytes: number;
  modified: number;
}

/** Changes whenever the file does. */
export const stampOf = ({ bytes, modified }: FoundFile): string => `${bytes}:${modified}`;

export function* foldersAbove(path: string): Generator<string> {
  while (dirname(path) !== path) yield (path = dirname(path));
}
