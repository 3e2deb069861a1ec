<script lang="ts">
  import { untrack } from 'svelte';
  import { answer, engine, type Photo } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';
  import PhotoGrid from './PhotoGrid.svelte';

  interface Props {
    /** With none, the newest photos are shown. */
    text: string;
    photoCount: number;
    busy: boolean;
    onopen: (photo: Photo) => void;
  }

  let { text, photoCount, busy, onopen }: Props = $props();

  const PAGE = 60;
  const TYPING_PAUSE_MS = 120;
  const photos = new Latest<Photo[]>();
  let main: HTMLElement;
  // Goes back to one page with each new search.
  let wanted = $derived((void text, PAGE));
  // The same search has a new answer when photos have been added, and when indexing has ended.
  const libraryVersion = $derived(`${photoCount} ${busy}`);

  function load(count: number) {
    void photos.load(async (options) =>
      text
        ? (await answer(engine.search.$post({ json: { text, top: count } }, options))).results
        : answer(engine.photos.$get({ query: { count: String(count) } }, options)),
    );
  }

  $effect(() => {
    void libraryVersion;
    const timer = setTimeout(load, text ? TYPING_PAUSE_MS : 0, wanted);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    void text;
    main.scrollTo(0, 0);
    return () => untrack(() => photos.cancel());
  });
</script>

<main bind:this={main} aria-busy={photos.loading}>
  {#if photos.error}
    <p class="notice error" role="alert">{photos.error}</p>
  {:else if photos.value?.length}
    <h2 class="quiet">{text ? 'Best matches first' : 'Newest first'}</h2>
    <PhotoGrid photos={photos.value} {onopen} />
    {#if photos.value.length === wanted && wanted < photoCount}
      <button class="button" onclick={() => (wanted += 2 * PAGE)}>Show more</button>
    {/if}
  {:else if photos.value}
    <p class="notice quiet">
      {busy ? 'Your photos will appear here as they are read.' : 'No photos were found. Add a folder that has some.'}
    </p>
  {/if}
</main>

<style>
  main {
    padding: 0.8rem 1rem 1rem;
  }
  h2 {
    margin-bottom: 0.6rem;
    font-size: 0.9rem;
    font-weight: 400;
  }
  button {
    display: flex;
    margin: 1rem auto 0;
  }
</style>
