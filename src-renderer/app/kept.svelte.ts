import { answer, engine } from '../engine.ts';
import { fetched } from '../latest.svelte.ts';
import type { LibraryState } from './library.svelte.ts';

const keptLists = (library: LibraryState) =>
  fetched(
    (options) => Promise.all([answer(engine.collections.$get({}, options)), answer(engine.searches.$get({}, options))]),
    () => library.revision,
  );

/** The user's collections and saved searches. */
export class Kept {
  readonly #lists: ReturnType<typeof keptLists>;

  constructor(library: LibraryState) {
    this.#lists = keptLists(library);
  }

  get collections() {
    return this.#lists.value?.[0] ?? [];
  }

  get searches() {
    return this.#lists.value?.[1] ?? [];
  }
}
