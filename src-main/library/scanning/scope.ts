import { basename, dirname, isAbsolute } from 'node:path';
import { comparableName } from '../../media/file-kinds.ts';
import { foldersAbove } from '../found-file.ts';

/** Which files are the library's. */
export interface Scope {
  roots: string[];
  /** Full paths, and patterns for names, in which `*` and `?` stand for anything. */
  excluded: string[];
}

/** Hidden files, and where systems and programs keep thumbnails, previews, snapshots and deleted files. */
const NOT_THE_USERS =
  /^(\..*|@eaDir|[$#@]RECYCLE(\.BIN)?|RECYCLER|#snapshot|@Recently-Snapshot|System Volume Information|lost\+found|__MACOSX|node_modules|.*\.(lrdata|lrcat-data|lrlibrary))$/i;
export const APPLE_LIBRARY = /\.(photos?|migratedphoto|(migrated)?ap)library$/i;

function isPassedOver(name: string, folder: string): boolean {
  if (APPLE_LIBRARY.test(folder)) return !/^(originals|masters)$/i.test(name);
  return NOT_THE_USERS.test(name) || APPLE_LIBRARY.test(name) || (name === 'Cache' && folder.endsWith('CaptureOne'));
}

const wildcard = (pattern: string) =>
  comparableName(pattern).replace(/./gsu, (mark) => ({ '*': '.*', '?': '.' })[mark] ?? RegExp.escape(mark));

/** Makes the test of whether a file or folder is left out, whatever lies above it. */
export function exclusionTest({ excluded }: Scope): (path: string) => boolean {
  const paths = new Set(excluded.map((path) => path.normalize()));
  const patterns = excluded
    .filter((entry) => !isAbsolute(entry))
    .map((entry) => new RegExp(`^${wildcard(entry)}$`, 'su'));
  return (path) =>
    isPassedOver(basename(path), dirname(path)) ||
    (paths.size > 0 && paths.has(path.normalize())) ||
    patterns.some((pattern) => pattern.test(comparableName(basename(path))));
}

/** Makes the test of whether a scan would reach a path. A folder that was chosen by name counts wherever it lies. */
export function scopeTest(scope: Scope): (path: string) => boolean {
  const [roots, isExcluded] = [new Set(scope.roots), exclusionTest(scope)];
  return (path) => roots.has([path, ...foldersAbove(path)].find((step) => roots.has(step) || isExcluded(step)) ?? '');
}
