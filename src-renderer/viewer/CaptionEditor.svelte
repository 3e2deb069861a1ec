<script lang="ts">
  import type { Details } from '../../src-main/library/photo-details.ts';
  import CaptionField from './CaptionField.svelte';
  import type { PhotoWords } from './photo-words.svelte.ts';

  let { details, words }: { details: Details; words: PhotoWords } = $props();

  const own = $derived(details.own.captions);
  const fromFiles = $derived(details.captions.filter((text) => !own.includes(text)));
  const listOf = (text: string) => ({ captions: text ? [text] : [] });
</script>

{#each fromFiles as text (text)}<p>{text}</p>{/each}
{#each own.length > 0 ? own : [''] as text, index (index)}
  <CaptionField
    {text}
    placeholder={fromFiles.length > 0 ? 'Add a caption of your own' : 'Add a caption'}
    onsave={(before, after) => words.change(details.id, { remove: listOf(before), add: listOf(after) })}
  />
{/each}
