import { homedir } from 'node:os';
import { join } from 'node:path';
import { prepareModel } from '../encoders/model-folder.ts';
import { MODALITIES } from '../hashing/modality.ts';
import { addFolders, exclude, include, removeFolders, rootsOf, scopeOf } from '../library/folders.ts';
import type { Hashers } from '../library/hashers.ts';
import { discardUnused } from '../library/indexing/mend-stores.ts';
import { refreshStale } from '../library/indexing/refresh-stale.ts';
import type { UpdateOptions } from '../library/indexing/update-library.ts';
import { findKeptPhotos } from '../library/kept/kept-photos.ts';
import type { Library } from '../library/library.ts';
import type { FolderWatch } from '../library/scanning/folder-watch.ts';
import { recall, remember } from '../library/settings.ts';
import { isTrainingDue, type TrainingOptions, trainLibrary } from '../library/train-library.ts';
import type { Task } from '../system/progress.ts';
import { UserError } from '../system/user-error.ts';
import { startIndexingEncoder } from './indexing-encoder.ts';
import { type Job, Jobs } from './jobs.ts';

/** Keeps a library in line with its folders, and its codes in line with the library. */
export class Upkeep implements AsyncDisposable {
  readonly jobs = new Jobs();
  /** The user has stopped it, so it does nothing until asked again. */
  paused = false;
  readonly #library: Library;
  readonly #hashers: Hashers;
  readonly #model: string;
  #watch?: Promise<FolderWatch>;
  /** The folders in which files have changed since the last rescan began. Undefined if that is not known. */
  #touched?: Set<string>;

  constructor(library: Library, hashers: Hashers, model: string) {
    this.#library = library;
    this.#hashers = hashers;
    this.#model = model;
  }

  /** Adds folders and updates the library. With none given and none known, it adds the user's Pictures. */
  async index({ folders, ...options }: UpdateOptions & { folders: string[]; train: boolean }): Promise<Job<void>> {
    const { catalogue } = this.#library;
    const isFirst = folders.length === 0 && rootsOf(catalogue).length === 0;
    await addFolders(catalogue, isFirst ? [join(homedir(), 'Pictures')] : folders);
    this.paused = false;
    return this.jobs.start('update', (task) => this.#update(options, task));
  }

  train(options: TrainingOptions): Job<void> {
    return this.jobs.start('train', (task) => this.#train(options, task));
  }

  prepareModel(): Job<void> {
    return this.jobs.start('model', (task) => prepareModel(this.#model, task));
  }

  async pause(): Promise<void> {
    this.paused = true;
    await this.jobs.cancel();
  }

  /** Catches up now, and from now on follows the folders unasked. */
  async watch(): Promise<void> {
    const { catalogue } = this.#library;
    const folders = () => ({
      ...scopeOf(this.#library),
      mountPoints: catalogue.column<string>`SELECT path FROM skipped JOIN seen_folders USING (path)`,
    });
    if (this.#watch) return;
    this.#watch = import('../library/scanning/folder-watch.ts').then(
      ({ FolderWatch }) => new FolderWatch(folders, (touched) => this.#rescan(touched)),
    );
    this.#rescan();
    await this.#watch;
  }

  removeFolders(paths: string[]): Promise<Job<void>> {
    return this.#narrow(() => removeFolders(this.#library, paths));
  }

  exclude(entries: string[]): Promise<Job<void>> {
    return this.#narrow(() => exclude(this.#library, entries));
  }

  include(entries: string[]): Promise<Job<void>> {
    const { catalogue } = this.#library;
    catalogue.transaction(() => {
      const unknown = entries.find((entry) => !include(catalogue, entry));
      if (unknown) throw new UserError(`${unknown} is not excluded. \`hashlight status\` lists what is.`);
    });
    return rootsOf(catalogue).length > 0 ? this.index({ folders: [], train: true }) : this.#narrow(() => undefined);
  }

  /** An update that is under way would put back what it had scanned, so it is stopped first, and goes on afterwards. */
  async #narrow(change: () => void): Promise<Job<void>> {
    await this.jobs.cancel();
    try {
      change();
      return this.jobs.start('tidy', async (task) => {
        findKeptPhotos(this.#library.catalogue);
        await refreshStale(this.#library.catalogue);
        await discardUnused(this.#library, { purge: true });
        await this.#hashers.catchUp(task);
      });
    } finally {
      if (this.#watch) this.#rescan();
    }
  }

  #rescan(touched?: Set<string>) {
    this.#touched = touched && this.#touched?.union(touched);
    if (this.paused || this.jobs.isWaiting('update', 'rescan') || rootsOf(this.#library.catalogue).length === 0) return;
    this.jobs.start('rescan', async (task) => {
      const options = { train: true, touched: this.#touched };
      this.#touched = new Set();
      await this.#update(options, task).catch((error: unknown) => {
        this.#touched = undefined;
        throw error;
      });
    });
  }

  async #update({ train, ...options }: UpdateOptions & { train: boolean }, task: Task) {
    const library = this.#library;
    // Not waited for: setting watches on a large tree takes as long as the scan.
    void this.#watch?.then((watch) => watch.follow());
    await prepareModel(this.#model, task);
    {
      const { updateLibrary } = await import('../library/indexing/update-library.ts');
      await using encoder = startIndexingEncoder(this.#model, library.catalogue, task);
      await updateLibrary(library, encoder, task, options);
    }
    await this.#updateCodes(train, task);
  }

  /** Judging drift reads embeddings, and catching up reads every code, so they are done once for each state of the library. */
  async #updateCodes(train: boolean, task: Task) {
    const [library, hashers] = [this.#library, this.#hashers];
    const ids = MODALITIES.map((modality) => library.embeddings[modality].table.ids);
    const state = () => [hashers.active()?.id, ...ids.flatMap((side) => [side.length, side.at(-1)])].join();
    const isSettled = recall(library.catalogue, 'codesSettled') === state();
    if (!isSettled && train && (await isTrainingDue(library, hashers))) await this.#train({ warm: true }, task);
    // An engine that stays open will want its codes in memory.
    if (!isSettled || this.#watch) await hashers.catchUp(task);
    if (!isSettled && train) remember(library.catalogue, 'codesSettled', state());
  }

  #train({ backend = recall(this.#library.catalogue, 'backend'), ...options }: TrainingOptions, task: Task) {
    return trainLibrary(this.#library, this.#hashers, { ...options, backend }, task);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.pause();
    await (await this.#watch)?.[Symbol.asyncDispose]();
  }
}
