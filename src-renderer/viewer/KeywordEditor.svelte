<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, untrack } from 'svelte';
  import type { Details } from '../../src-main/library/photo-details.ts';
  import { keywordsIn } from '../actions/photo-actions.ts';
  import { getApp } from '../app/context.ts';
  import Chip from '../controls/Chip.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { onKeys } from '../controls/keys.ts';
  import { filterText } from '../search/filter-menu.ts';
  import type { PhotoWords } from './photo-words.svelte.ts';

  /** Each photo gets an editor of its own. */
  let { details, words }: { details: Details; words: PhotoWords } = $props();
  const { navigation } = getApp();
  const photoId = untrack(() => details.id);
  let typed = $state('');
  let field: HTMLInputElement;

  function add() {
    const keywords = keywordsIn(typed);
    if (keywords.length > 0) words.add('keywords', keywords, photoId);
    typed = '';
  }

  /** The field stays the active one while the user is in another program, perhaps to look up a spelling. */
  const onblur = () => queueMicrotask(() => document.activeElement !== field && add());
  onDestroy(() => queueMicrotask(add));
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
        {#if details.own.keywords.includes(text)}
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
  {onblur}
  onkeydown={(event) => onKeys(event, { Enter: add })}
/>
