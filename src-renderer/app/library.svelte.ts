import { answer, engine, messageOf, type Status } from '../engine.ts';

const [BUSY_MS, IDLE_MS] = [400, 2_000];

/** The library's state, kept fresh for as long as the page is open. */
export class LibraryState {
  status = $state.raw<Status>();
  /** Why the engine cannot be reached. */
  connectionError = $state<string>();
  /** Why the last request to index was refused. */
  refusal = $state<string>();
  readonly busy = $derived(this.status?.job?.state === 'running' || this.status?.job?.state === 'waiting');

  async follow(): Promise<never> {
    for (;;) {
      await this.#refresh();
      await new Promise((resolve) => setTimeout(resolve, this.busy ? BUSY_MS : IDLE_MS));
    }
  }

  /** With no folders, it brings the known ones up to date. */
  async index(folders: string[]): Promise<void> {
    this.refusal = await engine.jobs.update.$post({ json: { folders } }).then(() => undefined, messageOf);
    await this.#refresh();
  }

  async cancel(): Promise<void> {
    this.refusal = await engine.jobs.cancel.$post().then(() => undefined, messageOf);
    await this.#refresh();
  }

  async #refresh() {
    try {
      this.status = await answer(engine.status.$get());
      this.connectionError = undefined;
    } catch (error) {
      this.connectionError = messageOf(error);
    }
  }
}
