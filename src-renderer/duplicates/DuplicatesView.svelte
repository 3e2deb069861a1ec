<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { getApp } from '../app/context.ts';
  import Blank from '../controls/Blank.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import PhotoGrid from '../grid/PhotoGrid.svelte';
  import SizeControl from '../grid/SizeControl.svelte';
  import { fetched } from '../latest.svelte.ts';
  import { byteSize, counted } from '../wording.ts';
  import { findDuplicates } from './find-duplicates.ts';

  const app = getApp();
  const { visit } = app.navigation;
  let waiting = $state('Comparing photos');

  /** Being in a collection counts for a copy, and the library's revision does not follow that. */
  const present = $derived([app.library.restingRevision, ...app.kept.collections.map(({ photos }) => photos)].join());
  const found = fetched(async ({ init: { signal } }) => {
    const revision = present;
    if (!app.duplicates || app.duplicates.revision !== revision)
      app.duplicates = { ...(await findDuplicates(signal, (text) => (waiting = text))), revision };
    return app.duplicates;
  });
  const groups = $derived(found.value?.listing.sections.length ?? 0);
  const detail = $derived.by(() => {
    if (found.value && found.loading) return 'Comparing again, since the library has changed…';
    return groups > 0 ? `${counted(groups, 'group')} · ${byteSize(found.value!.spareBytes)} in extra copies` : '';
  });
</script>

<ViewHeader title="Duplicates" {detail}>
  {#if groups > 0}<SizeControl />{/if}
</ViewHeader>

<Loaded from={found} {waiting} failure="The photos could not be compared">
  {#snippet children({ listing, notes, hasTagged })}
    {#if groups > 0}
      <p class="quiet">
        The best copy comes first. Hashlight never deletes a photo: right-click one to find its file.
        {#if hasTagged}One that is marked “Tagged” has a sidecar or your own work, which its copies may lack.{/if}
        {notes.join(' ')}
      </p>
      <PhotoGrid {listing} {visit} label="Duplicates" />
    {:else}
      <Blank
        icon={CircleCheck}
        title="No duplicates"
        text={notes.join(' ') || 'No photo is here twice, whether as a copy or resized.'}
      />
    {/if}
  {/snippet}
</Loaded>

<style>
  p {
    padding: 0 20px 4px;
  }
</style>
