import { app, type BrowserWindow } from 'electron';
import { messageOf, UserError } from '../system/user-error.ts';
import type { Demo } from './demo.ts';
import type { Dialogs } from './dialogs.ts';
import { keepEngineRunning } from './engine-child.ts';
import { engineAt, type EngineRequests } from './engine-requests.ts';
import type { LaunchRequest } from './launch-request.ts';
import type { Log } from './log-file.ts';
import { loadAfresh } from './window.ts';

export interface Surroundings {
  window: BrowserWindow;
  dialogs: Dialogs;
  log: Log;
  demo?: Demo;
}

interface Listeners {
  onOpen: (folder: string) => void;
  onFailure: (reason: string) => void;
}

/** The library in the window: its engine, and the page that the engine serves. */
export class OpenLibrary {
  /** Until the engine has answered, the default library has none. */
  folder?: string;
  address?: string;
  wasRestarted = false;
  readonly #around: Surroundings & Listeners;
  #foldersToAdd: string[] = [];
  #stopEngine?: () => void;

  constructor(around: Surroundings & Listeners) {
    this.#around = around;
  }

  engine(): EngineRequests {
    if (!this.address) throw new UserError("Hashlight's engine is not running.");
    return engineAt(this.address);
  }

  /** Opens a library in place of the present one, which leaves the screen at once. */
  open({ library, folders }: LaunchRequest): void {
    const { demo, log } = this.#around;
    this.close();
    this.folder = library;
    this.#foldersToAdd = demo && library === demo.library ? [demo.photos, ...folders] : folders;
    this.#stopEngine = keepEngineRunning({
      root: app.getAppPath(),
      env: { HASHLIGHT_LIBRARY: library, ...(demo && { HASHLIGHT_MODELS: demo.models }) },
      log: log.write,
      // It fails only if that engine has gone meanwhile, and then another address follows, or a reason.
      onAddress: (address) => void this.#show(address).catch((error: unknown) => log.write(messageOf(error))),
      onGiveUp: (reason) => {
        this.close();
        this.#around.onFailure(reason);
      },
    });
  }

  reopen(): void {
    this.open({ library: this.folder, folders: this.#foldersToAdd });
  }

  /** Folders wait for the engine, if it is still starting. */
  async addFolders(folders: string[]): Promise<void> {
    if (!this.address) return void this.#foldersToAdd.push(...folders);
    if (folders.length === 0) return;
    await this.engine()
      .addFolders(folders)
      .catch((error: unknown) => this.#around.dialogs.complain('No folder was added', error));
  }

  close(): void {
    const { window } = this.#around;
    this.#stopEngine?.();
    if (this.address && !window.isDestroyed()) {
      void window.webContents.session.clearStorageData();
      // The next page may interrupt this one.
      void loadAfresh(window, 'about:blank').catch(() => undefined);
    }
    this.address = undefined;
  }

  async #show(address: string) {
    const { window, onOpen } = this.#around;
    this.wasRestarted = this.address !== undefined;
    this.address = address;
    const [folder] = await Promise.all([this.engine().library(), this.addFolders(this.#foldersToAdd.splice(0))]);
    if (address !== this.address) return;
    onOpen((this.folder = folder));
    const view = this.wasRestarted ? (/#.*/.exec(window.webContents.getURL())?.[0] ?? '') : '';
    // The address is a secret, and Electron's error would quote it.
    await loadAfresh(window, address + view).catch(() => undefined);
  }
}
