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

/** Calls back when something changes that a scan would see. A folder that cannot be watched is left to the next scan. */
export async function watchFolders(scope: Scope, onChange: () => void): Promise<AsyncDisposable> {
  const isInScope = scopeTest(scope);
  const subscribe = async (root: string) => {
    const real = await realpath(root);
    const matters = ({ path }: watcher.Event) => isWorthALook(path) && isInScope(join(root, relative(real, path)));
    const listener: watcher.SubscribeCallback = (error, events) => (error || events.some(matters)) && onChange();
    return watcher.subscribe(real, listener, { backend: BACKENDS[process.platform] });
  };
  const subscriptions = await Promise.all(scope.roots.map((root) => subscribe(root).catch(() => undefined)));
  return {
    async [Symbol.asyncDispose]() {
      await Promise.allSettled(subscriptions.map(async (subscription) => subscription?.unsubscribe()));
    },
  };
}
