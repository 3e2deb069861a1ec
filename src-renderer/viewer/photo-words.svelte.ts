import pLimit from 'p-limit';
import type { Details } from '../../src-main/library/photo-details.ts';
import type { AppState } from '../app/app-state.svelte.ts';
import { answer, byId, engine } from '../engine.ts';
import { fetched, type Latest } from '../latest.svelte.ts';
import type { CaptionDraft } from './caption-drafts.svelte.ts';

type Kind = 'captions' | 'keywords';

const sameAs = (a: string) => (b: string) => a.toLowerCase() === b.toLowerCase();

const detailsOf = (photoId: number, options?: { init: RequestInit }) =>
  answer(engine.photos[':id'].$get(byId(photoId), options));

/** The engine refuses to remove what has gone already, as after a double click, so this asks what is there first. */
async function replace(photoId: number, kind: Kind, old: string, texts: string[]) {
  const { own, ...shown } = await detailsOf(photoId);
  const remove = own[kind].filter(sameAs(old));
  const add = kind === 'keywords' ? texts.filter((text) => !shown.keywords.some(sameAs(text))) : texts;
  await engine.words.$post({ json: { photoIds: [photoId], add: { [kind]: add }, remove: { [kind]: remove } } });
}

/** What the library knows of one photo, and the changing of its captions and keywords. */
export class PhotoWords {
  readonly loaded: Latest<Details | undefined>;
  readonly #app: AppState;
  readonly #inTurn = pLimit(1);
  #changing = 0;

  constructor(app: AppState, photoId: () => number | undefined) {
    this.#app = app;
    this.loaded = fetched(
      async (options) => {
        const id = photoId();
        return id === undefined ? undefined : detailsOf(id, options);
      },
      () => app.library.revision,
    );
  }

  get details(): Details | undefined {
    return this.loaded.value;
  }

  get isChanging(): boolean {
    return this.#changing > 0;
  }

  has(kind: Kind, text: string): boolean {
    return this.details?.[kind].some(sameAs(text)) ?? false;
  }

  /** Words that came from the photo's file cannot be changed here. */
  isOwn(kind: Kind, text: string): boolean {
    return this.details?.own[kind].some(sameAs(text)) ?? false;
  }

  /** An editor names its photo, since text may be saved just as the viewer moves on to the next. */
  add(kind: Kind, texts: string[], photoId = this.details!.id): void {
    this.#change(() => replace(photoId, kind, '', texts));
  }

  remove(kind: Kind, text: string): void {
    const { id } = this.details!;
    this.#change(() => replace(id, kind, text, []));
  }

  saveCaption(photoId: number, draft: CaptionDraft): void {
    if (draft.isSaved && !this.isChanging) return;
    this.#change(async () => {
      const { text, saved, isSaved } = draft;
      if (!isSaved) await replace(photoId, 'captions', saved, text ? [text] : []);
      draft.saved = text;
    });
  }

  /** Changes are made in order. One that fails can be tried again, though its field may have gone by then. */
  #change(work: () => Promise<void>) {
    const { library, notices } = this.#app;
    this.#changing++;
    void notices
      .attempt(() => library.change(this.#inTurn(work)), { label: 'Try again', run: () => this.#change(work) })
      .then(() => this.#changing--);
  }
}
