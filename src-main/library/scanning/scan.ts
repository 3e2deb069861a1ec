import type { Task } from '../../system/progress.ts';
import { WorkerPool, WorkerStall } from '../../system/worker-pool.ts';
import { foldersAbove, type FoundFile } from '../found-file.ts';
import type * as Jobs from './scan-worker.ts';
import type { Scope } from './scope.ts';

/** By a folder's path: its device and inode. */
export type Identities = Map<string, string>;

export interface Scan {
  /** Files that may be pictures. Only reading them tells. */
  pictures: FoundFile[];
  /** By a picture's path: its XMP and Takeout files, the weakest first. */
  sidecars: Map<string, FoundFile[]>;
  /** Files that may hold captions. */
  texts: FoundFile[];
  /** Lightroom's catalogues, and Apple Photos libraries that were passed over. */
  otherLibraries: string[];
  /** Files whose bytes are in the cloud. Reading one would download it. */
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

export interface ScanRequest extends Scope {
  /** What the last scan saw, by which a drive that has gone is told from a folder that was emptied or deleted. */
  before?: Identities;
  /** Treat online-only files like any others. */
  download?: boolean;
}

export interface ScanStep {
  /** What is about to be looked at. */
  at: string;
  pictures: number;
}

export const STALLED = 'Its drive is not answering. It will be tried again.';

const PATIENCE_MS = 30_000;

export const deviceOf = (identity?: string): string | undefined => identity?.split(':')[0];

export const isUnreachable = (path: string, { unreachable, placeholders }: Scan): boolean =>
  placeholders.has(path) || unreachable.has(path) || foldersAbove(path).some((folder) => unreachable.has(folder));

/** Scans in a process of its own, since a call to a network drive can block for good. */
export async function scanFolders(request: ScanRequest, { report, signal }: Task): Promise<Scan> {
  await using pool = new WorkerPool<typeof Jobs>('scan-worker', import.meta.url, 1);
  const stalled: string[] = [];
  for (let last: string | undefined; ; stalled.push(last)) {
    const onMessage = ({ at, pictures }: ScanStep) => {
      last = at;
      report({ stage: 'scan', done: pictures, total: 0 });
    };
    try {
      return await pool.run('scan', { ...request, stalled }, { signal, onMessage, patienceMs: PATIENCE_MS });
    } catch (error) {
      if (!(error instanceof WorkerStall) || last === undefined || stalled.includes(last)) throw error;
    }
  }
}
