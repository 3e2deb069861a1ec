import { lstat, readdir, realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import watcher from '@parcel/watcher';
import pLimit from 'p-limit';
import { isWithin } from '../found-file.ts';
import { type Scope, scopeTest } from './scope.ts';
import { isWorthALook } from './sort-files.ts';

/** Left to itself, the watcher would first start a shell to look for Watchman. */
const BACKENDS: Partial<Record<NodeJS.Platform, watcher.BackendType>> = {
  linux: 'inotify',
  darwin: 'fs-events',
  win32: 'windows',
};

/** Calls back with the paths that change and that a scan would see, or with none if it has lost track. A folder that cannot be watched is left to the next scan. */
export async function watchFolders(scope: Scope, onChange: (paths?: string[]) => void): Promise<AsyncDisposable> {
  const [backend, isInScope, inTurn] = [BACKENDS[process.platform], scopeTest(scope), pLimit(1)];
  const subscriptions = new Map<string, watcher.AsyncSubscription>();
  let isClosed = false;

  async function subscribe(folder: string) {
    const real = await realpath(folder);
    const listener: watcher.SubscribeCallback = (error, reported) => {
      if (error) return onChange();
      const events = reported
        .map(({ type, path }) => ({ type, path: join(folder, relative(real, path)) }))
        .filter(({ path }) => isInScope(path));
      const paths = events.map(({ path }) => path).filter(isWorthALook);
      void inTurn(async () => {
        if (backend === 'inotify') for (const event of events) await followTree(event).catch(() => undefined);
        if (paths.length > 0) onChange(paths);
      });
    };
    subscriptions.set(folder, await watcher.subscribe(real, listener, { backend }));
  }

  async function unsubscribe(folders: string[]) {
    await Promise.allSettled(folders.map(async (folder) => subscriptions.get(folder)!.unsubscribe()));
    for (const folder of folders) subscriptions.delete(folder);
  }

  /** When a folder arrives or is renamed, inotify is silent on the folders within it, or goes on using their old paths. */
  async function followTree({ type, path }: watcher.Event) {
    if (isClosed || type === 'update' || scope.roots.includes(path)) return;
    if (type === 'delete') {
      const trees = [...subscriptions.keys()].filter((folder) => !scope.roots.includes(folder));
      await unsubscribe(trees.filter((folder) => isWithin(folder, path)));
    } else if (!subscriptions.has(path) && (await holdsFolders(path))) await subscribe(path);
  }

  await inTurn(() => Promise.allSettled(scope.roots.map(subscribe)));
  return {
    async [Symbol.asyncDispose]() {
      isClosed = true;
      await inTurn(() => unsubscribe([...subscriptions.keys()]));
    },
  };
}

const holdsFolders = async (path: string) =>
  (await lstat(path)).isDirectory() &&
  (await readdir(path, { withFileTypes: true })).some((entry) => entry.isDirectory());
