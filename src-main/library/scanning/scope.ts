import { basename, dirname, isAbsolute, join } from 'node:path';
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

function passedOverIn(folder: string): (name: string) => boolean {
  if (APPLE_LIBRARY.test(folder)) return (name) => !/^(originals|masters)$/i.test(name);
  return (name) =>
    NOT_THE_USERS.test(name) || APPLE_LIBRARY.test(name) || (name === 'Cache' && folder.endsWith('CaptureOne'));
}

const wildcard = (pattern: string) =>
  comparableName(pattern).replace(/./gsu, (mark) => ({ '*': '.*', '?': '.' })[mark] ?? RegExp.escape(mark));

/** Makes, for any folder, the test of whether a name in it is left out, whatever lies above it. */
export function exclusionTest({ excluded }: Scope): (folder: string) => (name: string) => boolean {
  const paths = new Set(excluded.map((path) => path.normalize()));
  const parents = new Set(paths.values().map((path) => dirname(path)));
  const patterns = excluded
    .filter((entry) => !isAbsolute(entry))
    .map((entry) => new RegExp(`^${wildcard(entry)}$`, 'su'));
  return (folder) => {
    const [isPassedOver, isParent] = [passedOverIn(folder), parents.has(folder.normalize())];
    return (name) =>
      isPassedOver(name) ||
      (isParent && paths.has(join(folder, name).normalize())) ||
      patterns.some((pattern) => pattern.test(comparableName(name)));
  };
}

/** Makes the test of whether a scan would reach a path. A folder that was chosen by name counts wherever it lies. */
export function scopeTest(scope: Scope): (path: string) => boolean {
  const [roots, exclusionIn] = [new Set(scope.roots), exclusionTest(scope)];
  const isExcluded = (path: string) => exclusionIn(dirname(path))(basename(path));
  return (path) => roots.has([path, ...foldersAbove(path)].find((step) => roots.has(step) || isExcluded(step)) ?? '');
}
