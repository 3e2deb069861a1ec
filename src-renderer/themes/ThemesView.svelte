<script lang="ts">
  import Shapes from '@lucide/svelte/icons/shapes';
  import { getApp } from '../app/context.ts';
  import Blank from '../controls/Blank.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { answer, engine, thumbnailUrl } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import { counted } from '../wording.ts';

  const { library, navigation } = getApp();
  const themes = fetched(
    (options) => answer(engine.themes.$get({}, options)),
    () => library.restingRevision,
  );
</script>

<ViewHeader title="Themes" detail="What your photos keep coming back to" />

<Loaded from={themes} waiting="Sorting your photos into themes">
  {#snippet children(list)}
    {#if list.length === 0}
      <Blank
        icon={Shapes}
        title="No themes yet"
        text="They appear once the library has enough photos to fall into groups."
      />
    {:else}
      <div class="page">
        <ul aria-label="Themes">
          {#each list as { id, name, photos, cover } (id)}
            <li>
              <button onclick={() => navigation.go({ view: 'theme', id, name })}>
                <span class="cover">
                  {#each cover.slice(0, cover.length < 3 ? 1 : 3) as photoId (photoId)}
                    <img src={thumbnailUrl({ id: photoId })} alt="" loading="lazy" draggable="false" />
                  {/each}
                </span>
                <strong class="clipped">{name}</strong>
                <span class="quiet">{counted(photos, 'photo')}</span>
              </button>
            </li>
          {/each}
        </ul>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(clamp(190px, 17vw, 280px), 1fr));
    gap: 22px 16px;
  }
  button {
    display: grid;
    width: 100%;
    border-radius: 10px;
    outline-offset: 4px;
  }
  .cover {
    display: grid;
    grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 2fr) minmax(0, 1fr);
    gap: 2px;
    margin-bottom: 8px;
    overflow: hidden;
    border-radius: 10px;
    aspect-ratio: 3 / 2;
  }
  button:hover .cover {
    filter: brightness(0.92);
  }
  img {
    width: 100%;
    height: 100%;
    background: var(--sunken);
    object-fit: cover;
  }
  img:first-child {
    grid-row: span 2;
  }
  img:only-child {
    grid-column: span 2;
  }
  strong {
    font-weight: 600;
  }
  strong::first-letter {
    text-transform: uppercase;
  }
  .quiet {
    font-size: 0.9rem;
  }
</style>
