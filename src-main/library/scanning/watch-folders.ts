import { realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import watcher from '@parcel/watcher';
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
  const isInScope = scopeTest(scope);
  const subscribe = async (root: string) => {
    const real = await realpath(root);
    const listener: watcher.SubscribeCallback = (error, events) => {
      if (error) return onChange();
      const paths = events
        .map(({ path }) => join(root, relative(real, path)))
        .filter((path) => isWorthALook(path) && isInScope(path));
      if (paths.length > 0) onChange(paths);
    };
    return watcher.subscribe(real, listener, { backend: BACKENDS[process.platform] });
  };
  const subscriptions = await Promise.all(scope.roots.map((root) => subscribe(root).catch(() => undefined)));
  return {
    async [Symbol.asyncDispose]() {
      await Promise.allSettled(subscriptions.map(async (subscription) => subscription?.unsubscribe()));
    },
  };
}
