<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { checkQueryPicture } from '../../src-main/media/picture-checks.ts';
  import { answer, type Description, engine, imageUrl, type Photo } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';
  import { fileName } from '../wording.ts';

  interface Props {
    picture: File;
    onsearch: (text: string) => void;
    onopen: (photo: Photo) => void;
    onback: () => void;
  }

  let { picture, onsearch, onopen, onback }: Props = $props();
  const description = new Latest<Description>();
  let source = $state<string>();

  $effect(() => {
    const url = (source = URL.createObjectURL(picture));
    void description.load(async ({ init }) => {
      checkQueryPicture(picture.name, picture.size);
      return answer(engine.describe.$post({ query: { top: '10' } }, { init: { ...init, body: picture } }));
    });
    return () => {
      description.cancel();
      URL.revokeObjectURL(url);
    };
  });
</script>

<main aria-busy={description.loading}>
  <aside>
    <button class="button" onclick={onback}><ArrowLeft size={18} /> Back to photos</button>
    <!-- A browser cannot show every format that the engine reads. -->
    {#if source}<img src={source} alt="" draggable="false" onerror={() => (source = undefined)} />{/if}
    <p class="quiet">{picture.name}</p>
  </aside>

  <section>
    {#if description.error}
      <p class="error" role="alert">Cannot describe {picture.name}. {description.error}</p>
    {:else if description.value}
      <h2>Suggested keywords</h2>
      <ul aria-label="Suggested keywords">
        {#each description.value.keywords as { text } (text)}
          <li><button title="Search for this" onclick={() => onsearch(text)}>{text}</button></li>
        {/each}
      </ul>
      <h2>Closest captions in your library</h2>
      <ol aria-label="Closest captions">
        {#each description.value.captions as { text, photo } (text)}
          <li>
            <button onclick={() => onopen(photo)}>
              <img src={imageUrl(photo, 'thumbnail')} alt={fileName(photo.path)} draggable="false" />
              {text}
            </button>
          </li>
        {:else}
          <li class="quiet">
            Your library has no captions. Hashlight reads them from a captions.csv, or from a .txt beside a photo.
          </li>
        {/each}
      </ol>
    {:else}
      <p class="quiet">Looking at the picture…</p>
    {/if}
  </section>
</main>

<style>
  main {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: 2rem;
    align-items: start;
    padding: 1rem;
    overflow-wrap: anywhere;
  }
  aside,
  section {
    display: grid;
    gap: 0.7rem;
  }
  aside button {
    justify-self: start;
  }
  aside img {
    width: 100%;
    max-height: 65vh;
    object-fit: contain;
    object-position: left;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem;
    margin-bottom: 0.8rem;
  }
  ul button {
    padding: 0.25em 0.8em;
    border-radius: 1em;
    background: var(--sunken);
  }
  ol button {
    display: flex;
    gap: 0.9rem;
    align-items: center;
    width: 100%;
    padding: 4px;
    border-radius: 8px;
  }
  li button:hover {
    background: var(--line);
  }
  ol img {
    flex: none;
    width: 56px;
    height: 56px;
    border-radius: 5px;
    object-fit: cover;
  }
</style>
