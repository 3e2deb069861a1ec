<script lang="ts">
  import { untrack } from 'svelte';
  import type { Details } from '../../src-main/library/photo-details.ts';
  import { type CaptionDraft, draftsFor } from './caption-drafts.svelte.ts';
  import CaptionField from './CaptionField.svelte';
  import type { PhotoWords } from './photo-words.svelte.ts';

  /** Each photo gets an editor of its own. */
  let { details, words }: { details: Details; words: PhotoWords } = $props();
  const photoId = untrack(() => details.id);

  const fromFiles = $derived(details.captions.filter((text) => !details.own.captions.includes(text)));
  let drafts = $state.raw<CaptionDraft[]>([]);
  $effect.pre(() => {
    const { captions } = details.own;
    // Details that arrive while a change is on its way may be from before it, and newer ones will follow.
    untrack(() => {
      if (drafts.length === 0 || !words.isChanging) drafts = draftsFor(captions, drafts);
    });
  });
</script>

{#each fromFiles as text (text)}<p>{text}</p>{/each}
{#each drafts as draft (draft)}
  <CaptionField
    {draft}
    placeholder={fromFiles.length > 0 ? 'Add a caption of your own' : 'Add a caption'}
    onsave={(changed) => words.saveCaption(photoId, changed)}
  />
{/each}
