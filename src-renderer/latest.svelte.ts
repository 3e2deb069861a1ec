import { messageOf } from './engine.ts';

type Request<Value> = (options: { init: { signal: AbortSignal } }) => Promise<Value>;

/** The answer to the last request made. Asking again cancels the one before, so a late answer never shows. */
export class Latest<Value> {
  /** It stays while the next one loads, and if that fails. */
  value = $state.raw<Value>();
  error = $state<string>();
  loading = $state(false);
  #pending?: AbortController;
  #request?: Request<Value>;

  /** Gives the answer, unless the request failed or was cancelled. */
  async load(request: Request<Value>): Promise<Value | undefined> {
    this.cancel();
    const { signal } = (this.#pending = new AbortController());
    this.#request = request;
    this.loading = true;
    try {
      const value = await request({ init: { signal } });
      if (signal.aborted) return;
      this.value = value;
      this.error = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.error = messageOf(error);
    }
    this.loading = false;
    return this.error === undefined ? this.value : undefined;
  }

  retry(): void {
    if (this.#request) void this.load(this.#request);
  }

  cancel(): void {
    this.#pending?.abort();
    this.loading = false;
  }
}

/** For as long as a component lives, asks anew whenever `version` changes, or state that the request reads at once. */
export function fetched<Value>(request: Request<Value>, version?: () => unknown): Latest<Value> {
  const latest = new Latest<Value>();
  $effect(() => {
    version?.();
    void latest.load(request);
    return () => latest.cancel();
  });
  return latest;
}
