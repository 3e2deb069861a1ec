import { app, shell } from 'electron';
import { messageOf, UserError } from '../system/user-error.ts';
import { holdsLibrary } from './dialogs.ts';
import type { LaunchRequest } from './launch-request.ts';
import type { Memory } from './memory.ts';
import { OpenLibrary, type Surroundings } from './open-library.ts';

const MOST_RECENT = 8;

const notFound = (folder: string) => `The library ${folder} cannot be found. If it is on another drive, connect that.`;

/** Decides which library is open: at a launch, when the user picks another, and when one will not open. */
export class Libraries {
  readonly current: OpenLibrary;
  readonly #around: Surroundings;
  readonly #memory: Memory;

  constructor(around: Surroundings, memory: Memory, onChange: () => void) {
    this.#around = around;
    this.#memory = memory;
    this.current = new OpenLibrary({
      ...around,
      onOpen: (folder) => {
        memory.keep({ recentLibraries: [folder, ...this.others()].slice(0, MOST_RECENT) });
        onChange();
      },
      onFailure: (reason) => void this.#recover(reason, () => this.current.reopen()),
    });
  }

  /** The recent libraries, apart from the open one. */
  others(): string[] {
    return this.#memory.kept.recentLibraries.filter((folder) => folder !== this.current.folder);
  }

  /** No library ever stands in for one that is missing: an audience might be shown the wrong photos. */
  async launch(request: LaunchRequest): Promise<void> {
    const { demo } = this.#around;
    const named = request.library ?? (demo ? demo.library : process.env.HASHLIGHT_LIBRARY || undefined);
    const last = this.#memory.kept.library;
    try {
      await demo?.install();
      if (!named && last && !holdsLibrary(last)) throw new UserError(notFound(last));
      this.current.open({ ...request, library: named ?? last });
    } catch (error) {
      await this.#recover(messageOf(error), () => void this.launch(request));
    }
  }

  /** Does what a second launch asked for. */
  async join({ library, folders }: LaunchRequest): Promise<void> {
    if (library && library !== this.current.folder) this.current.open({ library, folders });
    else await this.current.addFolders(folders);
  }

  /** Opens a recent library, or else asks for one. It says whether one was chosen. */
  async choose(recent?: string): Promise<boolean> {
    if (recent === undefined) return this.#switchTo(await this.#around.dialogs.library());
    if (!this.#memory.kept.recentLibraries.includes(recent)) throw new UserError('That is not a recent library.');
    if (!holdsLibrary(recent)) throw new UserError(notFound(recent));
    return this.#switchTo(recent);
  }

  async create(): Promise<boolean> {
    return this.#switchTo(await this.#around.dialogs.placeForLibrary());
  }

  #switchTo(library: string | undefined): boolean {
    if (library === undefined) return false;
    this.#memory.keep({ library });
    this.current.open({ library, folders: [] });
    return true;
  }

  /** Names the cause, and asks until something is tried or the user quits. */
  async #recover(reason: string, retry: () => void): Promise<void> {
    const { dialogs, log } = this.#around;
    log.write(`Gave up: ${reason}`);
    const ways = {
      'Try Again': () => (retry(), true),
      'Open Library…': () => this.choose(),
      'New Library…': () => this.create(),
      'Show Log': () => (shell.showItemInFolder(log.file), false),
      Quit: () => (app.quit(), true),
    };
    for (let detail = reason, isSettled = false; !isSettled;) {
      const way = await dialogs.choose('Hashlight cannot run', detail, Object.keys(ways) as (keyof typeof ways)[]);
      try {
        isSettled = await ways[way]();
      } catch (error) {
        detail = `${reason}\n\n${messageOf(error)}`;
      }
    }
  }
}
