import { readdir, readlink, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isCaptionTableName, isPictureName, isTextName } from '../media/file-kinds.ts';
import type { Task } from '../system/progress.ts';
import { fileProblem } from '../system/user-error.ts';

export interface FoundFile {
  path: string;
  bytes: number;
  modified: number;
}

/** By a folder's path: its device and inode. */
export type Identities = Map<string, string>;

export interface Scan {
  pictures: FoundFile[];
  captionTables: FoundFile[];
  textFiles: FoundFile[];
  /** Files and folders that could not be looked at, with the reason. What the library has from them is kept. */
  unreachable: Map<string, string>;
  /** Links that lead nowhere, though the folder that they point into is there. */
  broken: string[];
  /** The folders that were read, and those of them that the last scan did not see. */
  folders: Identities;
  newFolders: Set<string>;
  /** Folders that the last scan saw, and that are missing or are now an empty mount point. */
  vanished: Set<string>;
}

/** Changes whenever the file does. */
export const stampOf = ({ bytes, modified }: FoundFile): string => `${bytes}:${modified}`;

export function* foldersAbove(path: string): Generator<string> {
  while (dirname(path) !== path) yield (path = dirname(path));
}

export const isUnreachable = (path: string, { unreachable }: Scan): boolean =>
  unreachable.has(path) || foldersAbove(path).some((folder) => unreachable.has(folder));

/** Hidden files, and the folders where systems keep thumbnails and deleted files. */
const isIgnored = (name: string) => /^(\.|@eaDir$|\$RECYCLE\.BIN$|#recycle$|System Volume Information$)/i.test(name);

const deviceOf = (identity?: string) => identity?.split(':')[0];

const UNPLUGGED = 'It is empty or missing, and its drive seems not to be connected.';

/**
 * Walks folders for pictures and caption files. Links are followed, and no folder is entered twice. `before` is what
 * the last scan saw, by which a drive that has gone is told from a folder that was emptied or deleted.
 */
export async function scanFolders(roots: string[], before: Identities, { report, signal }: Task): Promise<Scan> {
  const scan: Scan = {
    pictures: [],
    captionTables: [],
    textFiles: [],
    unreachable: new Map(),
    broken: [],
    folders: new Map(),
    newFolders: new Set(),
    vanished: new Set(),
  };
  const entered = new Set<string>();
  const linkedFolders: string[] = [];

  const listFor = (name: string) => {
    if (isPictureName(name)) return scan.pictures;
    if (isCaptionTableName(name)) return scan.captionTables;
    return isTextName(name) ? scan.textFiles : undefined;
  };
  // Node puts U+FFFD for the bytes of a name that it cannot decode, and then cannot find the file by that name.
  const giveUp = (path: string, error: unknown) =>
    scan.unreachable.set(path, path.includes('\ufffd') ? 'Its name is not in UTF-8. Rename it.' : fileProblem(error));

  async function look(folder: string, name: string) {
    const path = join(folder, name);
    try {
      const found = await stat(path);
      if (found.isDirectory()) linkedFolders.push(path);
      if (found.isFile()) listFor(name)?.push({ path, bytes: found.size, modified: found.mtimeMs });
    } catch (error) {
      if (before.has(path)) giveUp(path, error);
      else if (listFor(name) && (await isBrokenLink(path, error))) scan.broken.push(path);
      else if (listFor(name)) giveUp(path, error);
    }
  }

  async function enter(folder: string) {
    signal.throwIfAborted();
    const { dev, ino } = await stat(folder, { bigint: true });
    const identity = `${dev}:${ino}`;
    // Some network file systems have no inode numbers, and report zero.
    if (scan.folders.has(folder) || (ino !== 0n && entered.has(identity))) return;
    entered.add(identity);

    const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isIgnored(name));
    if (entries.length === 0 && (before.get(folder) ?? identity) !== identity) {
      scan.vanished.add(folder);
      throw new Error(UNPLUGGED);
    }
    scan.folders.set(folder, identity);
    if (!before.has(folder)) scan.newFolders.add(folder);
    const files = entries.filter((entry) => entry.isSymbolicLink() || (entry.isFile() && listFor(entry.name)));
    await Promise.all(files.map(({ name }) => look(folder, name)));
    report({ stage: 'scan', done: scan.pictures.length, total: 0 });
    for (const entry of entries) if (entry.isDirectory()) await tryToEnter(join(folder, entry.name));
  }
  const tryToEnter = (folder: string) => enter(folder).catch((error: unknown) => giveUp(folder, error));

  for (const root of roots) await tryToEnter(root);
  // Links come last, so that a folder which can be reached both ways is known by its own name.
  while (linkedFolders.length > 0) for (const folder of linkedFolders.splice(0).sort()) await tryToEnter(folder);
  signal.throwIfAborted();

  // A folder that has gone from one that was read was deleted, unless it was another drive's mount point.
  for (const [folder, identity] of before) {
    if (scan.folders.has(folder) || !(await isMissing(folder))) continue;
    scan.vanished.add(folder);
    if (!scan.folders.has(dirname(folder))) continue;
    if (deviceOf(identity) !== deviceOf(before.get(dirname(folder)) ?? scan.folders.get(dirname(folder))))
      scan.unreachable.set(folder, UNPLUGGED);
    else if (roots.includes(folder)) scan.unreachable.delete(folder);
  }
  return scan;
}

const isAbsence = (error: unknown) => (error as NodeJS.ErrnoException).code === 'ENOENT';

const isMissing = (path: string) => stat(path).then(() => false, isAbsence);

async function isBrokenLink(path: string, error: unknown): Promise<boolean> {
  if (!isAbsence(error)) return false;
  const besideTarget = readlink(path).then((target) => readdir(dirname(resolve(dirname(path), target))));
  return besideTarget.then(
    (names) => names.length > 0,
    () => false,
  );
}
