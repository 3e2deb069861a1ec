import { readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isPictureName } from '../../media/file-kinds.ts';
import { fileProblem } from '../../system/user-error.ts';
import { type FoundFile, isPlaceholder, isWithin } from '../found-file.ts';
import { deviceOf, type Identities, type Scan, type ScanRequest, type ScanStep, STALLED } from './scan.ts';
import { APPLE_LIBRARY, exclusionTest } from './scope.ts';
import { isWorthALook, sortFiles } from './sort-files.ts';

const UNPLUGGED = 'It is empty or missing, and its drive seems not to be connected.';

/** Before macOS 14, iCloud put such a file in the place of one that it had taken away. */
const ICLOUD_STUB = /^\.(.+)\.icloud$/;

/** Walks folders. Links are followed, and no folder is entered twice. `stalled` are paths that blocked earlier tries. */
export function scan(request: ScanRequest & { stalled: string[] }): Scan {
  const { roots, before = new Map<string, string>(), download, stalled } = request;
  const scan: Scan = {
    pictures: [],
    sidecars: new Map(),
    texts: [],
    otherLibraries: [],
    placeholders: new Set(),
    unreachable: new Map(),
    broken: [],
    folders: new Map(),
    newFolders: new Set(),
    vanished: new Set(),
    replaced: new Set(),
  };
  const isExcluded = exclusionTest(request);
  const entered = new Set<string>();
  const linkedFolders: string[] = [];
  let hasFollowedLinks = false;
  const stalledDevices = stalled.map((path) => deviceOf(before.get(path))).filter(Boolean);

  function approach(at: string) {
    if (stalled.includes(at) || stalledDevices.includes(deviceOf(before.get(at)))) throw new Error(STALLED);
    process.send?.({ at, pictures: scan.pictures.length } satisfies ScanStep);
  }

  let realExclusions: string[] | undefined;
  /** What is excluded by its path does not come back through a link. */
  function isReallyExcluded(path: string): boolean {
    realExclusions ??= request.excluded
      .filter((entry) => isAbsolute(entry) && !errorOf(() => (approach(entry), statSync(entry))))
      .map((entry) => realpathSync.native(entry));
    const real = realpathSync.native(path);
    return realExclusions.some((entry) => isWithin(real, entry));
  }

  // Node puts U+FFFD for the bytes of a name that it cannot decode, and then cannot find the file by that name.
  const giveUp = (path: string, error: unknown) =>
    scan.unreachable.set(path, path.includes('\ufffd') ? 'Its name is not in UTF-8. Rename it.' : fileProblem(error));

  function look(path: string, isLink: boolean): FoundFile[] {
    try {
      if (isLink) approach(path);
      const found = statSync(path);
      if (isLink && isReallyExcluded(path)) return [];
      if (found.isDirectory()) linkedFolders.push(path);
      if (!found.isFile() || !isWorthALook(path)) return [];
      if (!download && isPlaceholder(found)) scan.placeholders.add(path);
      return [{ path, bytes: found.size, modified: found.mtimeMs, changed: found.ctimeMs, inode: found.ino }];
    } catch (error) {
      if (before.has(path) || !isAbsence(error) || path.includes('\ufffd')) giveUp(path, error);
      else if (isLink && isPictureName(path) && isBrokenLink(path)) scan.broken.push(path);
      else if (isLink && isPictureName(path)) giveUp(path, error);
      return [];
    }
  }

  function enter(folder: string) {
    approach(folder);
    const { dev, ino } = statSync(folder, { bigint: true });
    const identity = `${dev}:${ino}`;
    // Some network file systems have no inode numbers, and report zero.
    if (scan.folders.has(folder) || (ino !== 0n && entered.has(identity))) return;

    const all = readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      entry,
      path: join(folder, entry.name),
    }));
    const entries = all.filter(({ path }) => !isExcluded(path));
    const stubs = all.flatMap(({ entry }) => ICLOUD_STUB.exec(entry.name)?.[1] ?? []).map((name) => join(folder, name));
    if (entries.length + stubs.length === 0 && (before.get(folder) ?? identity) !== identity) {
      scan.vanished.add(folder);
      throw new Error(UNPLUGGED);
    }
    const files = entries.flatMap(({ entry, path }, index) => {
      if (index % 256 === 255) approach(folder);
      return entry.isSymbolicLink() || (entry.isFile() && isWorthALook(path)) ? look(path, entry.isSymbolicLink()) : [];
    });
    entered.add(identity);
    scan.folders.set(folder, identity);
    if (!before.has(folder)) scan.newFolders.add(folder);
    for (const { path } of all)
      if (APPLE_LIBRARY.test(path) && !roots.includes(path) && !request.excluded.includes(path))
        scan.otherLibraries.push(path);
    const picturesBefore = scan.pictures.length;
    for (const path of stubs) if (!isExcluded(path)) scan.placeholders.add(path);
    sortFiles(files, scan);
    for (const { entry, path } of entries) if (entry.isDirectory()) tryToEnter(path);
    const old = before.get(folder) ?? identity;
    if (old !== identity && (deviceOf(old) !== deviceOf(identity) || scan.pictures.length === picturesBefore))
      scan.replaced.add(folder);
  }

  function tryToEnter(folder: string) {
    try {
      if (!hasFollowedLinks || !isReallyExcluded(folder)) enter(folder);
    } catch (error) {
      giveUp(folder, error);
    }
  }

  roots.forEach(tryToEnter);
  // Links come last, so that a folder which can be reached both ways is known by its own name.
  hasFollowedLinks = true;
  while (linkedFolders.length > 0) linkedFolders.splice(0).sort().forEach(tryToEnter);
  noteVanished(scan, roots, before, approach);
  return scan;
}

/** A folder that has gone from one that was read was deleted, unless it was another drive's mount point. */
function noteVanished(scan: Scan, roots: string[], before: Identities, approach: (path: string) => void) {
  for (const [folder, identity] of before) {
    if (scan.folders.has(folder) || !isAbsence(errorOf(() => (approach(folder), statSync(folder))))) continue;
    scan.vanished.add(folder);
    if (!scan.folders.has(dirname(folder))) continue;
    if (deviceOf(identity) !== deviceOf(before.get(dirname(folder)) ?? scan.folders.get(dirname(folder))))
      scan.unreachable.set(folder, UNPLUGGED);
    else if (roots.includes(folder)) scan.unreachable.delete(folder);
  }
}

function errorOf(attempt: () => unknown): unknown {
  try {
    attempt();
  } catch (error) {
    return error;
  }
}

const isAbsence = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT';

/** A link into a missing or empty folder may be one into a drive that is not connected. */
function isBrokenLink(path: string): boolean {
  try {
    return readdirSync(dirname(resolve(dirname(path), readlinkSync(path)))).length > 0;
  } catch {
    return false;
  }
}
