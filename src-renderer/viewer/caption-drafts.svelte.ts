/** One of the user's captions in its field: what is typed, and what the library was last known to hold. */
export class CaptionDraft {
  typed = $state('');
  saved = '';

  get text(): string {
    return this.typed.trim().normalize();
  }

  get isSaved(): boolean {
    return this.text === this.saved;
  }
}

/**
 * The fields for these captions, of which there is always one. A field keeps its place and what is being typed in it,
 * however late the library's answer comes and in whatever order that lists them.
 */
export function draftsFor(captions: string[], before: CaptionDraft[]): CaptionDraft[] {
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing outside this function sees it.
  const [drafts, unshown] = [[...before], new Set(captions)];
  for (const draft of drafts) {
    if (unshown.delete(draft.saved)) continue;
    if (draft.saved && draft.isSaved) draft.typed = '';
    draft.saved = '';
  }
  for (const caption of unshown) {
    const draft = drafts.find(({ typed, saved }) => !typed && !saved) ?? new CaptionDraft();
    draft.typed = draft.saved = caption;
    if (!drafts.includes(draft)) drafts.push(draft);
  }
  return drafts.length > 0 ? drafts : [new CaptionDraft()];
}
