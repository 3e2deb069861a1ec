<script lang="ts">
  import { getApp } from '../app/context.ts';
  import Chip from '../controls/Chip.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import CaptionEditor from './CaptionEditor.svelte';
  import Facts from './Facts.svelte';
  import KeywordEditor from './KeywordEditor.svelte';
  import { PhotoWords } from './photo-words.svelte.ts';

  let { photoId, why }: { photoId: number; why: string[] } = $props();
  const app = getApp();
  const words = new PhotoWords(app, () => photoId);
</script>

<aside aria-label="Details">
  <Loaded from={words.loaded}>
    {#snippet children(details)}
      {#if details}
        <!-- The last photo's details stay for the moment that it takes to fetch these, but cannot be edited. -->
        {#key details.id}
          <section inert={details.id !== photoId}>
            <h2 class="label">Caption</h2>
            <CaptionEditor {details} {words} />
          </section>
          <section inert={details.id !== photoId}>
            <h2 class="label">Keywords</h2>
            <KeywordEditor {details} {words} />
          </section>
        {/key}
        {#if why.length > 0}
          <section>
            <h2 class="label">Why it was found</h2>
            <p>{why.join(' · ')}</p>
          </section>
        {/if}
        <section>
          <h2 class="label">Details</h2>
          <Facts {details} />
        </section>
        {#if details.collections.length > 0}
          <section>
            <h2 class="label">Collections</h2>
            <ul>
              {#each details.collections as name (name)}
                <Chip>
                  <button class="clipped" onclick={() => app.navigation.go({ view: 'collection', name })}>
                    {name}
                  </button>
                </Chip>
              {/each}
            </ul>
          </section>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 22px;
    width: clamp(280px, 24vw, 360px);
    padding: 18px 20px 24px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    background: var(--panel);
    overflow-wrap: anywhere;
  }
  section {
    display: flex;
    flex-direction: column;
    gap: 8px;
  }
  aside :global(ul) {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
</style>
