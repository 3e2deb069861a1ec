<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { onKeys } from '../controls/keys.ts';
  import type { CaptionDraft } from './caption-drafts.svelte.ts';

  interface Props {
    /** A field keeps to one. */
    draft: CaptionDraft;
    placeholder: string;
    onsave: (draft: CaptionDraft) => void;
  }

  const { placeholder, ...props }: Props = $props();
  const { draft, onsave } = untrack(() => ({ ...props }));
  const save = () => onsave(draft);

  /** Quitting does not take the focus from a field, so a pause in typing saves too. */
  const PAUSE_MS = 2_000;
  $effect(() => {
    void draft.typed;
    const timer = setTimeout(save, PAUSE_MS);
    return () => clearTimeout(timer);
  });
  // Outside the teardown, in which Svelte gives state as it was before the last change.
  onDestroy(() => queueMicrotask(save));

  /** Chrome 114 has no `field-sizing`. */
  function grow(field: HTMLTextAreaElement) {
    void draft.typed;
    field.style.height = '0';
    field.style.height = `${field.scrollHeight + 3}px`;
  }
</script>

<textarea
  class="field"
  aria-label="Caption"
  {placeholder}
  bind:value={draft.typed}
  onblur={() => queueMicrotask(save)}
  onkeydown={(event) => onKeys(event, { Enter: save })}
  {@attach grow}></textarea>

<style>
  textarea {
    flex: none;
    max-height: 40vh;
    resize: none;
  }
</style>
