import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { isCaptionTableName, isPictureName, isTextName } from '../media/file-kinds.ts';
import type { Task } from '../system/progress.ts';
import { fileProblem } from '../system/user-error.ts';

export interface FoundFile {
  path: string;
  bytes: number;
  modified: number;
}

export interface Folder {
  path: string;
  /** Its device and inode when it was last seen with something in it. */
  identity: string | null;
}

export interface Scan {
  pictures: FoundFile[];
  captionTables: FoundFile[];
  textFiles: FoundFile[];
  /** Files and folders that could not be looked at, with the reason. What the library has from them is kept. */
  unreachable: Map<string, string>;
  /** The folders that were reached, as they are now. */
  folders: Folder[];
}

/** Changes whenever the file does. */
export const stampOf = ({ bytes, modified }: FoundFile): string => `${bytes}:${modified}`;

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

export const isUnreachable = (path: string, scan: Scan): boolean =>
  scan.unreachable.keys().some((place) => isWithin(path, place));

const identityOf = ({ dev, ino }: Stats) => `${dev}:${ino}`;

/** Hidden files, and the folders where systems keep thumbnails and deleted files. */
const isIgnored = (name: string) => /^(\.|@eaDir$|\$RECYCLE\.BIN$|#recycle$|System Volume Information$)/i.test(name);

/** Walks folders for pictures and caption files. Links are followed, and no folder is entered twice. */
export async function scanFolders(roots: Folder[], { report, signal }: Task): Promise<Scan> {
  const scan: Scan = { pictures: [], captionTables: [], textFiles: [], unreachable: new Map(), folders: [] };
  const entered = new Set<string>();
  const linkedFolders: string[] = [];

  const listFor = (name: string) => {
    if (isPictureName(name)) return scan.pictures;
    if (isCaptionTableName(name)) return scan.captionTables;
    return isTextName(name) ? scan.textFiles : undefined;
  };
  const giveUp = (path: string) => (error: unknown) => void scan.unreachable.set(path, fileProblem(error));

  async function enter(folder: string) {
    signal.throwIfAborted();
    const { dev, ino } = await stat(folder, { bigint: true });
    // Some network file systems have no inode numbers, and report zero.
    if (ino !== 0n && entered.has(`${dev}:${ino}`)) return;
    entered.add(`${dev}:${ino}`);

    const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isIgnored(name));
    const files = entries.filter((entry) => entry.isSymbolicLink() || (entry.isFile() && listFor(entry.name)));
    await Promise.all(
      files.map(async ({ name }) => {
        const path = join(folder, name);
        const found = await stat(path).catch(giveUp(path));
        if (found?.isDirectory()) linkedFolders.push(path);
        if (found?.isFile()) listFor(name)?.push({ path, bytes: found.size, modified: found.mtimeMs });
      }),
    );
    report({ stage: 'scan', done: scan.pictures.length, total: 0 });
    for (const entry of entries) if (entry.isDirectory()) await tryToEnter(join(folder, entry.name));
  }
  const tryToEnter = (folder: string) => enter(folder).catch(giveUp(folder));

  for (const { path, identity } of roots) {
    const now = await stat(path).then(identityOf, giveUp(path));
    if (now === undefined) continue;
    const isEmpty = await readdir(path).then((names) => names.every(isIgnored), giveUp(path));
    if (isEmpty && identity !== null && identity !== now) {
      scan.unreachable.set(path, 'It is empty, and its drive seems not to be connected.');
    } else {
      scan.folders.push({ path, identity: now });
      await tryToEnter(path);
    }
  }
  // Links come last, so that a folder which can be reached both ways is known by its own name.
  while (linkedFolders.length > 0) await tryToEnter(linkedFolders.sort().shift()!);
  signal.throwIfAborted();
  return scan;
}
