import { answer, engine, messageOf, type Status } from '../engine.ts';

const [BUSY_MS, IDLE_MS] = [500, 1_500];

/** The library's state, kept fresh for as long as the page is open. */
export class LibraryState {
  status = $state.raw<Status>();
  /** Why the engine cannot be reached. */
  connectionError = $state<string>();
  /** Counts what the engine's revision does not: the user's own changes, and reconnections. */
  #changes = $state(0);
  #asked = 0;

  readonly job = $derived(this.status?.job);
  readonly #running = $derived(this.job?.state === 'running' || this.job?.state === 'waiting');
  /** Whether there is work to tell of. A look for changes that nobody asked for is none, until it finds some. */
  readonly busy = $derived(
    this.#running && (this.job?.kind !== 'rescan' || (this.job.progress?.stage ?? 'scan') !== 'scan'),
  );
  /** Changes whenever a list of photos may have. */
  readonly revision = $derived(`${this.status?.revision} ${this.status?.captions} ${this.busy} ${this.#changes}`);
  /** As `revision`, for what is slow to work out: it stands still while indexing goes on. */
  restingRevision = $state<number>();

  async follow(): Promise<never> {
    for (;;) {
      await this.#refresh();
      await new Promise((resolve) => setTimeout(resolve, this.#running ? BUSY_MS : IDLE_MS));
    }
  }

  /** Waits for a request that changes the library, and then has every view catch up. */
  async change<Answer>(request: Promise<Answer>): Promise<Answer> {
    const answered = await request;
    await this.#refresh();
    this.#changes++;
    return answered;
  }

  /** With no folders, it brings the known ones up to date. `retry` reads skipped files again. */
  index(folders: string[] = [], options: { retry?: boolean; download?: boolean } = {}) {
    return this.change(engine.jobs.update.$post({ json: { folders, ...options } }));
  }

  async #refresh() {
    const turn = ++this.#asked;
    try {
      const status = await answer(engine.status.$get());
      if (turn !== this.#asked) return;
      if (this.connectionError) this.#changes++;
      this.status = status;
      if (!this.#running) this.restingRevision = status.revision;
      this.connectionError = undefined;
    } catch (error) {
      this.connectionError = messageOf(error);
    }
  }
}
