<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Details } from '../../src-main/library/photo-details.ts';
  import { keywordsIn } from '../actions/photo-actions.ts';
  import { getApp } from '../app/context.ts';
  import Chip from '../controls/Chip.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { onKeys } from '../controls/keys.ts';
  import { filterText } from '../search/filter-menu.ts';
  import type { PhotoWords } from './photo-words.svelte.ts';

  let { details, words }: { details: Details; words: PhotoWords } = $props();
  const { navigation } = getApp();
  let typed = $state('');
  let field: HTMLInputElement;

  function add() {
    const keywords = keywordsIn(typed);
    if (keywords.length > 0) words.change(details.id, { add: { keywords } });
    typed = '';
  }
</script>

{#if details.keywords.length > 0}
  <ul aria-label="Keywords">
    {#each details.keywords as text (text)}
      <Chip>
        <button
          class="clipped"
          title="Photos with this keyword"
          onclick={() => navigation.go({ view: 'search', text: filterText('keyword:', text) })}
        >
          {text}
        </button>
        {#if words.isOwn('keywords', text)}
          <IconButton
            icon={X}
            label="Remove the keyword {text}"
            small
            onclick={() => (words.remove('keywords', text), field.focus())}
          />
        {/if}
      </Chip>
    {/each}
  </ul>
{/if}
<input
  class="field"
  aria-label="Add keywords"
  placeholder="Add keywords"
  bind:this={field}
  bind:value={typed}
  onblur={() => queueMicrotask(add)}
  onkeydown={(event) => onKeys(event, { Enter: add })}
/>
