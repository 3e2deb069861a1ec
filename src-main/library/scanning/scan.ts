import type { Task } from '../../system/progress.ts';
import { scratchDatabase } from '../../system/scratch-database.ts';
import { WorkerPool, WorkerStall } from '../../system/worker-pool.ts';
import { foldersAbove, type FoundFile } from '../found-file.ts';
import type { Listing } from './listing.ts';
import type * as Jobs from './scan-worker.ts';
import type { Scope } from './scope.ts';

/** By a folder's path: its device and inode. */
export type Identities = Map<string, string>;

export interface Findings {
  /** By path: the digests of the folders that were listed, since they differ from those in the request. */
  changed: Map<string, string>;
  /** Those of the request's tables that lie in the other folders. */
  tables: FoundFile[];
  /** Lightroom's catalogues, and Apple Photos libraries that were passed over. */
  otherLibraries: string[];
  /** The files of the changed folders whose bytes are in the cloud. Reading one would download it. */
  placeholders: Set<string>;
  /** Files and folders that could not be looked at, with the reason. What the library has from them is kept. */
  unreachable: Map<string, string>;
  /** Links that lead nowhere, though the folder that they point into is there. */
  broken: string[];
  /** The folders that were read, and those of them that the last scan did not see. */
  folders: Identities;
  newFolders: Set<string>;
  /** Folders that the last scan saw, and that are missing or are now an empty mount point. */
  vanished: Set<string>;
  /** Folders that are not the ones last seen at their paths, and may be another drive, or a mount point with a stray file. */
  replaced: Set<string>;
}

export interface Scan extends Findings, Disposable {
  /** Empty, unless the folder is among the changed. Listings are not kept in memory. */
  listingOf: (folder: string) => Listing;
}

export interface ScanRequest extends Scope {
  /** What the last scan saw, by which a drive that has gone is told from a folder that was emptied or deleted. */
  before?: Identities;
  /** By path. A folder that still has its digest is not listed. */
  digests?: Map<string, string>;
  /** Files that are wanted even from such a folder. */
  tables?: Set<string>;
  /** If given, any other folder is taken to have its digest while its own times hold, with no look at its files. */
  touched?: Set<string>;
  /** Treat online-only files like any others. */
  download?: boolean;
}

/** What is about to be looked at, or else a folder's listing as JSON. */
export type ScanMessage = { at: string; pictures: number } | { folder: string; listing: string };

export const STALLED = 'Its drive is not answering. It will be tried again.';

const PATIENCE_MS = 30_000;

export const deviceOf = (identity?: string): string | undefined => identity?.split(':')[0];

export const isUnreachable = (path: string, { unreachable, placeholders }: Findings): boolean =>
  placeholders.has(path) || unreachable.has(path) || foldersAbove(path).some((folder) => unreachable.has(folder));

/** The outermost of the replaced folders that a path lies in. */
export const replacedFolderOf = (path: string, { replaced }: Findings): string | undefined =>
  replaced.size > 0 ? [path, ...foldersAbove(path)].findLast((folder) => replaced.has(folder)) : undefined;

export async function scanFolders(request: ScanRequest, task: Task): Promise<Scan> {
  using opened = new DisposableStack();
  const store = opened.use(scratchDatabase('CREATE TABLE listings (folder TEXT PRIMARY KEY, listing TEXT)'));
  const sql = store.createTagStore();
  const findings = await walk(request, task, (folder, listing) => {
    sql.run`INSERT OR REPLACE INTO listings VALUES (${folder}, ${listing})`;
  });
  function listingOf(folder: string): Listing {
    const row = findings.changed.has(folder) && sql.get`SELECT listing FROM listings WHERE folder = ${folder}`;
    return row ? (JSON.parse(row.listing as string) as Listing) : { pictures: [], texts: [] };
  }
  const kept = opened.move();
  return { ...findings, listingOf, [Symbol.dispose]: () => kept.dispose() };
}

/** Walks in a process of its own, since a call to a network drive can block for good. */
async function walk(request: ScanRequest, task: Task, keep: (folder: string, listing: string) => void) {
  await using pool = new WorkerPool<typeof Jobs>('scan-worker', import.meta.url, 1);
  const failure = new AbortController();
  const signal = AbortSignal.any([task.signal, failure.signal]);
  const stalled: string[] = [];
  for (let last: string | undefined; ; stalled.push(last)) {
    const onMessage = (message: ScanMessage) => {
      try {
        if ('listing' in message) return keep(message.folder, message.listing);
        last = message.at;
        task.report({ stage: 'scan', done: message.pictures, total: 0 });
      } catch (error) {
        failure.abort(error);
      }
    };
    try {
      const findings = await pool.run('scan', { ...request, stalled }, { signal, onMessage, patienceMs: PATIENCE_MS });
      signal.throwIfAborted();
      return findings;
    } catch (error) {
      if (!(error instanceof WorkerStall) || last === undefined || stalled.includes(last)) throw error;
    }
  }
}
