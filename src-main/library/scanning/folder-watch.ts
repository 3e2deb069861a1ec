import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { Scope } from './scope.ts';
import { watchFolders } from './watch-folders.ts';

const TIMES = {
  /** A burst of changes is one change, unless it goes on for as long as `patienceMs`. */
  quietMs: 1_500,
  patienceMs: 20_000,
  /** Plugging a drive in or out sends no event. */
  drivesMs: 5_000,
  /** Nor does a change to a network folder. */
  rescanMs: 10 * 60_000,
};

/** Under a flood of changes, the system may drop some without a word. */
const MOST_PATHS = 1_000;

/** It is given the folders in which files have changed, where those are known. */
type Listener = (touched?: Set<string>) => void;

/** Says when the folders are worth a scan. `mountPoints` are those that may come or go with a drive. */
export class FolderWatch implements AsyncDisposable {
  readonly #folders: () => Scope & { mountPoints: string[] };
  readonly #onChange: Listener;
  readonly #times: typeof TIMES;
  readonly #inTurn = pLimit(1);
  readonly #intervals: NodeJS.Timeout[];
  #identities = new Map<string, string>();
  #watched?: { key: string; subscription: AsyncDisposable };
  #burst?: { since: number; timer?: NodeJS.Timeout; paths?: string[] };
  #isClosed = false;

  constructor(folders: () => Scope & { mountPoints: string[] }, onChange: Listener, times: Partial<typeof TIMES> = {}) {
    this.#folders = folders;
    this.#onChange = onChange;
    this.#times = { ...TIMES, ...times };
    // A drive that does not answer holds up one look, and not one more each time.
    const look = () => void (this.#inTurn.activeCount === 0 && this.follow());
    this.#intervals = [setInterval(look, this.#times.drivesMs), setInterval(onChange, this.#times.rescanMs)];
  }

  /** Watches the folders as they are now. */
  follow(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isClosed) return;
      const { mountPoints, ...scope } = this.#folders();
      const before = this.#identities;
      this.#identities = new Map();
      for (const path of new Set([...scope.roots, ...mountPoints])) this.#identities.set(path, await identityOf(path));
      const hasChanged = this.#identities
        .entries()
        .some(([path, identity]) => (before.get(path) ?? identity) !== identity);
      const key = JSON.stringify(scope);
      if (this.#isClosed || (!hasChanged && key === this.#watched?.key)) return;
      await this.#watched?.subscription[Symbol.asyncDispose]();
      this.#watched = { key, subscription: await watchFolders(scope, (paths) => this.#afterBurst(paths)) };
      if (this.#isClosed) await this.#watched.subscription[Symbol.asyncDispose]();
      else if (hasChanged) this.#onChange();
    });
  }

  #afterBurst(paths?: string[]) {
    const burst = (this.#burst ??= { since: performance.now(), paths: [] });
    const all = paths && burst.paths?.concat(paths);
    burst.paths = all && all.length <= MOST_PATHS ? all : undefined;
    if (performance.now() - burst.since > this.#times.patienceMs) return;
    clearTimeout(burst.timer);
    const fire = () => {
      this.#burst = undefined;
      if (!this.#isClosed) this.#onChange(burst.paths && new Set(burst.paths.map((path) => dirname(path))));
    };
    burst.timer = setTimeout(fire, this.#times.quietMs).unref();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isClosed = true;
    this.#intervals.forEach(clearInterval);
    await this.#watched?.subscription[Symbol.asyncDispose]();
  }
}

const identityOf = (path: string) =>
  stat(path, { bigint: true }).then(
    ({ dev, ino, mode }) => `${dev}:${ino}:${mode}`,
    () => 'missing',
  );
