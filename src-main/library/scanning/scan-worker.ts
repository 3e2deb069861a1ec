import { type Dirent, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { isPictureName } from '../../media/file-kinds.ts';
import { fileProblem } from '../../system/user-error.ts';
import { boundsBelow, type FoundFile, isPlaceholder, isWithin } from '../found-file.ts';
import { digestOf, folderStampOf } from './folder-digest.ts';
import { deviceOf, type Findings, type Identities, type ScanMessage, type ScanRequest, STALLED } from './scan.ts';
import { APPLE_LIBRARY, exclusionTest } from './scope.ts';
import { isWorthALook, LIGHTROOM_CATALOGUE, mayBeAPicture, sortFiles } from './sort-files.ts';

const UNPLUGGED = 'It is empty or missing, and its drive seems not to be connected.';

/** Before macOS 14, iCloud put such a file in the place of one that it had taken away. */
const ICLOUD_STUB = /^\.(.+)\.icloud$/;

/** A message costs as much as a look at dozens of files, so on one drive they are no closer together than this. */
const REPORT_MS = 100;

/** Walks folders. Links are followed, and no folder is entered twice. `stalled` are paths that blocked earlier tries. */
export const scan = (request: ScanRequest & { stalled: string[] }): Promise<Findings> => new Walk(request).run();

class Walk {
  readonly #request: ScanRequest;
  readonly #before: Identities;
  readonly #stalled: { paths: Set<string>; devices: Set<string | undefined> };
  readonly #exclusionIn: ReturnType<typeof exclusionTest>;
  readonly #found: Findings = {
    changed: new Map(),
    tables: [],
    otherLibraries: [],
    placeholders: new Set(),
    unreachable: new Map(),
    broken: [],
    folders: new Map(),
    newFolders: new Set(),
    vanished: new Set(),
    replaced: new Set(),
  };
  readonly #entered = new Set<string>();
  readonly #linkedFolders: string[] = [];
  #hasFollowedLinks = false;
  #pictures = 0;
  #reported = { device: '' as string | undefined, time: 0 };
  #realExclusions?: string[];
  #knownChildren?: Map<string, string[]>;

  constructor({ stalled, ...request }: ScanRequest & { stalled: string[] }) {
    this.#request = request;
    this.#before = request.before ?? new Map<string, string>();
    this.#stalled = { paths: new Set(stalled), devices: new Set(stalled.map((path) => this.#deviceOf(path))) };
    this.#exclusionIn = exclusionTest(request);
  }

  async run(): Promise<Findings> {
    const { roots } = this.#request;
    for (const root of roots) await this.#tryToEnter(root, true);
    // Links come last, so that a folder which can be reached both ways is known by its own name.
    this.#hasFollowedLinks = true;
    while (this.#linkedFolders.length > 0)
      for (const folder of this.#linkedFolders.splice(0).sort()) await this.#tryToEnter(folder, true);
    noteVanished(this.#found, roots, this.#before, (path) => this.#approach(path));
    return this.#found;
  }

  #deviceOf(path: string) {
    return deviceOf(this.#before.get(path));
  }

  /** Says what is about to be looked at. If that blocks, its whole drive is passed over, so any folder of a drive will do. */
  #approach(at: string) {
    const [device, time] = [this.#deviceOf(at), performance.now()];
    if (this.#stalled.paths.has(at) || (device && this.#stalled.devices.has(device))) throw new Error(STALLED);
    if (device && device === this.#reported.device && time - this.#reported.time < REPORT_MS) return;
    this.#reported = { device, time };
    process.send?.({ at, pictures: this.#pictures } satisfies ScanMessage);
  }

  /** What is excluded by its path does not come back through a link. */
  #isReallyExcluded(path: string): boolean {
    this.#realExclusions ??= this.#request.excluded
      .filter((entry) => isAbsolute(entry) && !errorOf(() => (this.#approach(entry), statSync(entry))))
      .map((entry) => realpathSync.native(entry));
    const real = realpathSync.native(path);
    return this.#realExclusions.some((entry) => isWithin(real, entry));
  }

  // Node puts U+FFFD for the bytes of a name that it cannot decode, and then cannot find the file by that name.
  #giveUp(path: string, error: unknown) {
    const reason = path.includes('\ufffd') ? 'Its name is not in UTF-8. Rename it.' : fileProblem(error);
    this.#found.unreachable.set(path, reason);
  }

  async #tryToEnter(folder: string, mayTrust: boolean) {
    try {
      if (!this.#hasFollowedLinks || !this.#isReallyExcluded(folder)) await this.#enter(folder, mayTrust);
    } catch (error) {
      this.#giveUp(folder, error);
    }
  }

  async #enter(folder: string, mayTrust: boolean) {
    const found = this.#found;
    this.#approach(folder);
    const stats = statSync(folder, { bigint: true });
    const [identity, stamp] = [`${stats.dev}:${stats.ino}`, folderStampOf(stats)];
    // Some network file systems have no inode numbers, and report zero.
    if (found.folders.has(folder) || (stats.ino !== 0n && this.#entered.has(identity))) return;

    const old = this.#before.get(folder) ?? identity;
    const picturesBefore = this.#pictures;
    const children = (mayTrust && this.#trust(folder, stamp)) || (await this.#read(folder, stamp, old !== identity));
    this.#entered.add(identity);
    found.folders.set(folder, identity);
    if (!this.#before.has(folder)) found.newFolders.add(folder);
    for (const child of children) await this.#tryToEnter(child, mayTrust && old === identity);
    if (old !== identity && (deviceOf(old) !== deviceOf(identity) || this.#pictures === picturesBefore))
      found.replaced.add(folder);
  }

  /** The folders within one that need not be read, as the last scan saw them. */
  #trust(folder: string, stamp: string): string[] | undefined {
    const { touched, digests } = this.#request;
    if (!touched || touched.has(folder) || !digests?.get(folder)?.startsWith(stamp)) return undefined;
    this.#knownChildren ??= Map.groupBy(this.#before.keys(), (path) => dirname(path));
    try {
      const kindOf = (path: string) => (this.#approach(path), lstatSync(path).isSymbolicLink() ? 'links' : 'folders');
      const { links = [], folders = [] } = Object.groupBy(this.#knownChildren.get(folder) ?? [], kindOf);
      this.#linkedFolders.push(...links);
      return folders;
    } catch {
      return undefined;
    }
  }

  /** Looks at a folder's files, and gives the folders within it. */
  async #read(folder: string, stamp: string, isAnother: boolean): Promise<string[]> {
    const [[prefix], isExcluded] = [boundsBelow(folder), this.#exclusionIn(folder)];
    const all = readdirSync(folder, { withFileTypes: true });
    const entries = all.filter(({ name }) => !isExcluded(name));
    const passedOver = entries.length < all.length ? all.map(({ name }) => name).filter(isExcluded) : [];
    const stubs = passedOver.flatMap((name) => ICLOUD_STUB.exec(name)?.[1] ?? []);
    if (isAnother && entries.length + stubs.length === 0) {
      this.#found.vanished.add(folder);
      throw new Error(UNPLUGGED);
    }

    const placeholders = stubs.filter((name) => !isExcluded(name)).map((name) => prefix + name);
    const files: FoundFile[] = [];
    entries.forEach((entry, index) => {
      if (index % 256 === 255) this.#approach(folder);
      const file = this.#look(prefix + entry.name, entry, placeholders);
      if (file) files.push(file);
    });
    const { roots, excluded } = this.#request;
    for (const path of passedOver.map((name) => prefix + name))
      if (APPLE_LIBRARY.test(path) && !roots.includes(path) && !excluded.includes(path))
        this.#found.otherLibraries.push(path);
    await this.#list(folder, digestOf(stamp, files, placeholders), files, placeholders);
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => prefix + name);
  }

  #look(path: string, entry: Dirent, placeholders: string[]): FoundFile | undefined {
    const [{ name }, isLink] = [entry, entry.isSymbolicLink()];
    if (!isLink && !(entry.isFile() && isWorthALook(name))) return undefined;
    try {
      if (isLink) this.#approach(path);
      const stats = statSync(path);
      if (isLink && this.#isReallyExcluded(path)) return undefined;
      if (stats.isDirectory()) this.#linkedFolders.push(path);
      if (!stats.isFile() || (isLink && !isWorthALook(name))) return undefined;
      if (!this.#request.download && isPlaceholder(stats)) placeholders.push(path);
      else if (mayBeAPicture(name)) this.#pictures++;
      if (LIGHTROOM_CATALOGUE.test(name)) this.#found.otherLibraries.push(path);
      return { path, bytes: stats.size, modified: stats.mtimeMs, changed: stats.ctimeMs, inode: stats.ino };
    } catch (error) {
      if (this.#before.has(path) || !isAbsence(error) || path.includes('\ufffd')) this.#giveUp(path, error);
      else if (isLink && isPictureName(path) && isBrokenLink(path)) this.#found.broken.push(path);
      else if (isLink && isPictureName(path)) this.#giveUp(path, error);
      return undefined;
    }
  }

  /** Sends the listing of a folder that has changed. It waits until that is on its way, so that none pile up here. */
  async #list(folder: string, digest: string, files: FoundFile[], placeholders: string[]) {
    const [{ digests, tables }, found] = [this.#request, this.#found];
    if (digest === digests?.get(folder)) {
      const wanted = tables?.size ? files.filter(({ path }) => tables.has(path) && !placeholders.includes(path)) : [];
      for (const table of wanted) found.tables.push(table);
      return;
    }
    found.changed.set(folder, digest);
    for (const path of placeholders) found.placeholders.add(path);
    const message: ScanMessage = { folder, listing: JSON.stringify(sortFiles(files, found.placeholders)) };
    await new Promise((sent) => process.send!(message, sent));
  }
}

/** A folder that has gone from one that was read was deleted, unless it was another drive's mount point. */
function noteVanished(scan: Findings, roots: string[], before: Identities, approach: (path: string) => void) {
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
