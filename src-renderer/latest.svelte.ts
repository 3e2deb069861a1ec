import { messageOf } from './engine.ts';

/** The answer to the last request made. Asking again cancels the one before, so a late answer never shows. */
export class Latest<Value> {
  value = $state.raw<Value>();
  error = $state<string>();
  loading = $state(false);
  #pending?: AbortController;

  async load(request: (options: { init: RequestInit }) => Promise<Value>): Promise<void> {
    this.cancel();
    const { signal } = (this.#pending = new AbortController());
    this.loading = true;
    const outcome = await request({ init: { signal } }).then(
      (value) => ({ value, error: undefined }),
      (error: unknown) => ({ value: undefined, error: messageOf(error) }),
    );
    if (signal.aborted) return;
    this.value = outcome.value;
    this.error = outcome.error;
    this.loading = false;
  }

  cancel(): void {
    this.#pending?.abort();
    this.loading = false;
  }
}
