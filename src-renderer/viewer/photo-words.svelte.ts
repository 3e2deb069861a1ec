import type { Details } from '../../src-main/library/photo-details.ts';
import type { AppState } from '../app/app-state.svelte.ts';
import { answer, byId, engine } from '../engine.ts';
import { fetched, type Latest } from '../latest.svelte.ts';

type Kind = 'captions' | 'keywords';
type Words = Partial<Record<Kind, string[]>>;

const isSame = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** What the library knows of one photo, and the changing of its captions and keywords. */
export class PhotoWords {
  readonly loaded: Latest<Details | undefined>;
  readonly #app: AppState;

  constructor(app: AppState, photoId: () => number | undefined) {
    this.#app = app;
    this.loaded = fetched(
      async (options) => {
        const id = photoId();
        return id === undefined ? undefined : answer(engine.photos[':id'].$get(byId(id), options));
      },
      () => app.library.revision,
    );
  }

  get details(): Details | undefined {
    return this.loaded.value;
  }

  has(kind: Kind, text: string): boolean {
    return this.details?.[kind].some((other) => isSame(other, text)) ?? false;
  }

  /** Words that came from the photo's file cannot be changed here. */
  isOwn(kind: Kind, text: string): boolean {
    return this.details?.own[kind].includes(text) ?? false;
  }

  add(kind: Kind, texts: string[]): void {
    this.change(this.details!.id, { add: { [kind]: texts } });
  }

  remove(kind: Kind, text: string): void {
    this.change(this.details!.id, { remove: { [kind]: [text] } });
  }

  /** It names the photo, since text may be saved just as the viewer moves on to the next. */
  change(photoId: number, change: { add?: Words; remove?: Words }): void {
    const { library, notices } = this.#app;
    void notices.attempt(() => library.change(engine.words.$post({ json: { photoIds: [photoId], ...change } })));
  }
}
