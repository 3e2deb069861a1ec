<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Plus from '@lucide/svelte/icons/plus';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { type Photo, thumbnailUrl } from '../engine.ts';
  import { listingOf } from '../grid/listing.ts';
  import type { PhotoWords } from '../viewer/photo-words.svelte.ts';
  import { Viewing } from '../viewer/viewing.svelte.ts';

  let { captions, words }: { captions: { text: string; photo: Photo }[]; words: PhotoWords } = $props();
  const app = getApp();

  function open(photo: Photo, button: HTMLElement) {
    app.viewing = new Viewing(listingOf([photo]), 0, () => button.focus());
  }
</script>

<div>
  <h2 class="label">Closest captions in your library</h2>
  <ol aria-label="Closest captions">
    {#each captions as { text, photo } (text)}
      {const has = $derived(words.has('captions', text))}
      <li>
        <button class="caption" onclick={({ currentTarget }) => open(photo, currentTarget)}>
          <img src={thumbnailUrl(photo)} alt="" draggable="false" />
          <span>{text}</span>
        </button>
        {#if words.details}
          <IconButton
            icon={has ? Check : Plus}
            label={has ? 'The photo has this caption' : 'Use this caption'}
            small
            disabled={has}
            onclick={() => words.add('captions', [text])}
          />
        {/if}
      </li>
    {:else}
      <li class="quiet">
        Your photos have no captions yet. Hashlight reads them from the photos themselves and from caption files, and
        you can write them in the viewer.
      </li>
    {/each}
  </ol>
</div>

<style>
  ol {
    margin-top: 6px;
  }
  li,
  .caption {
    display: flex;
    align-items: center;
  }
  .caption {
    flex: 1;
    gap: 12px;
    margin-left: -4px;
    padding: 4px;
    border-radius: 8px;
    overflow-wrap: anywhere;
  }
  .caption:hover {
    background: var(--hover);
  }
  img {
    flex: none;
    width: 48px;
    height: 48px;
    border-radius: 6px;
    object-fit: cover;
  }
  span {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
