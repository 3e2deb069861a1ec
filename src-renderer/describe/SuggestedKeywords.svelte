<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Plus from '@lucide/svelte/icons/plus';
  import { getApp } from '../app/context.ts';
  import Chip from '../controls/Chip.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import type { PhotoWords } from '../viewer/photo-words.svelte.ts';

  let { keywords, words }: { keywords: string[]; words: PhotoWords } = $props();
  const { navigation, notices } = getApp();
  const fresh = $derived(keywords.filter((text) => !words.has('keywords', text)));

  async function copy() {
    await navigator.clipboard.writeText(keywords.join(', '));
    notices.say('Copied the keywords.');
  }
</script>

<div>
  <header>
    <h2 class="label">Suggested keywords</h2>
    {#if words.details}
      <button disabled={fresh.length === 0} onclick={() => words.add('keywords', fresh)}>Accept all</button>
    {:else if keywords.length > 0}
      <button onclick={() => notices.attempt(copy)}>Copy</button>
    {/if}
  </header>
  <ul aria-label="Suggested keywords">
    {#each keywords as text (text)}
      {const has = $derived(words.has('keywords', text))}
      <Chip strong={has}>
        <button class="clipped" title="Search for this" onclick={() => navigation.go({ view: 'search', text })}>
          {text}
        </button>
        {#if words.details}
          <IconButton
            icon={has ? Check : Plus}
            label={has ? `Remove the keyword ${text}` : `Accept ${text}`}
            small
            disabled={has && !words.isOwn('keywords', text)}
            onclick={() => (has ? words.remove('keywords', text) : words.add('keywords', [text]))}
          />
        {/if}
      </Chip>
    {:else}
      <li class="quiet">No keyword fits well enough.</li>
    {/each}
  </ul>
</div>

<style>
  header {
    display: flex;
    justify-content: space-between;
    margin-bottom: 8px;
  }
  header button {
    outline-offset: 2px;
    color: var(--focus);
    font-size: 0.86rem;
    font-weight: 600;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
</style>
