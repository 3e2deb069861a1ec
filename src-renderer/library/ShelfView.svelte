<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { collectionActions } from '../actions/kept-actions.ts';
  import { getApp } from '../app/context.ts';
  import type { Shelf } from '../app/places.ts';
  import IconButton from '../controls/IconButton.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { answer, byId, engine } from '../engine.ts';
  import type { Listing } from '../grid/listing.ts';
  import PhotoGrid from '../grid/PhotoGrid.svelte';
  import SizeControl from '../grid/SizeControl.svelte';
  import { fetched } from '../latest.svelte.ts';
  import FilterButton from '../search/FilterButton.svelte';
  import { counted, fileName, monthName, numeral } from '../wording.ts';
  import EmptyShelf from './EmptyShelf.svelte';

  let { shelf }: { shelf: Shelf } = $props();
  const app = getApp();
  const { visit } = app.navigation;

  const isByDate = $derived(shelf.view === 'photos' || shelf.view === 'folder');
  const title = $derived(
    shelf.view === 'photos' ? 'All photos' : shelf.view === 'folder' ? fileName(shelf.path) : shelf.name,
  );

  function requestLayout(options: { init: RequestInit }) {
    if (shelf.view === 'theme') return answer(engine.themes[':id'].$get(byId(shelf.id), options));
    const json =
      shelf.view === 'folder' ? { folder: shelf.path } : shelf.view === 'photos' ? {} : { collection: shelf.name };
    return answer(engine.layout.$post({ json }, options));
  }

  const listing = fetched<Listing>(
    async (options) => {
      const { ids, aspects, months } = await requestLayout(options);
      const sections = isByDate ? months.map(({ month, photos }) => ({ heading: monthName(month), photos })) : [];
      return { ids, aspects, sections };
    },
    () => (shelf.view === 'theme' ? app.library.restingRevision : app.library.revision),
  );

  const detail = $derived.by(() => {
    if (!listing.value?.ids.length) return '';
    const offline = shelf.view === 'photos' && app.library.status?.offline;
    const missing = shelf.view === 'collection' && app.kept.collections.find(({ name }) => name === title)?.missing;
    return [
      counted(listing.value.ids.length, 'photo'),
      offline && `${numeral(offline)} offline`,
      missing && `${numeral(missing)} no longer in the library`,
    ]
      .filter(Boolean)
      .join(' · ');
  });
</script>

<ViewHeader {title} {detail}>
  {#if listing.value?.ids.length}
    {#if shelf.view === 'photos'}<FilterButton />{/if}
    <SizeControl />
  {/if}
  {#if shelf.view === 'collection'}
    <IconButton
      icon={Ellipsis}
      label="Collection actions"
      onclick={(event) => app.overlays.menu(event, collectionActions(app, title))}
    />
  {/if}
</ViewHeader>

<Loaded from={listing} failure="The photos could not be listed">
  {#snippet children(value)}
    {#if value.ids.length > 0}
      <PhotoGrid listing={value} {visit} timeline={value.sections.length > 1} />
    {:else}
      <EmptyShelf {shelf} />
    {/if}
  {/snippet}
</Loaded>
