import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';

const SQLITE_BUSY = 5;

/**
 * Takes a lock that one process holds at a time, or returns undefined if another holds it.
 * It is SQLite's file lock, so the system frees it the moment its holder dies: there is no stale lock to wait out.
 */
export function tryLock(file: string): Disposable | undefined {
  const database = new DatabaseSync(file);
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return database;
  } catch (error) {
    database.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}

export async function waitForLock(file: string, signal: AbortSignal): Promise<Disposable> {
  for (;;) {
    const lock = tryLock(file);
    if (lock) return lock;
    await setTimeout(200, undefined, { signal });
  }
}
