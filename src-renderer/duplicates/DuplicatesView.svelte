<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { describeProgress } from '../../src-main/system/progress.ts';
  import { getApp } from '../app/context.ts';
  import Blank from '../controls/Blank.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { answer, byId, engine, resultOf } from '../engine.ts';
  import { listingOf } from '../grid/listing.ts';
  import PhotoGrid from '../grid/PhotoGrid.svelte';
  import SizeControl from '../grid/SizeControl.svelte';
  import { fetched } from '../latest.svelte.ts';
  import { byteSize, counted } from '../wording.ts';

  const { navigation } = getApp();
  const { visit } = navigation;
  let waiting = $state('Comparing photos');

  const found = fetched(async ({ init: { signal } }) => {
    const job = await answer(engine.duplicates.$post());
    const stop = () => void engine.jobs[':id'].cancel.$post(byId(job.id)).catch(() => undefined);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    const { groups } = await resultOf(engine, job, ({ progress, secondsLeft }) => {
      if (progress) waiting = describeProgress(progress, secondsLeft);
    });
    signal.removeEventListener('abort', stop);
    return groups;
  });

  const groups = $derived(found.value ?? []);
  /** What would be freed by keeping the largest file of each group alone. */
  const spareBytes = $derived(
    groups.reduce((sum, { photos }) => {
      const sizes = photos.map(({ bytes }) => bytes).sort((a, b) => b - a);
      return sum + sizes.slice(1).reduce((a, b) => a + b, 0);
    }, 0),
  );

  const listing = $derived(
    listingOf(
      groups.flatMap(({ photos }) =>
        photos.map((photo) => ({
          ...photo,
          note: `${photo.path.split(/[\\/]/).slice(-2).join('/')}\n${photo.width} × ${photo.height} · ${byteSize(photo.bytes)}`,
        })),
      ),
      groups.map(({ kind, photos }) => ({
        heading: kind === 'exact' ? 'Exact copies' : 'Nearly the same',
        photos: photos.length,
      })),
    ),
  );
</script>

<ViewHeader
  title="Duplicates"
  detail={groups.length > 0 ? `${counted(groups.length, 'group')} · ${byteSize(spareBytes)} in extra copies` : ''}
>
  {#if groups.length > 0}<SizeControl />{/if}
</ViewHeader>

<Loaded from={found} {waiting} failure="The photos could not be compared">
  {#if groups.length > 0}
    <PhotoGrid {listing} {visit} label="Duplicates">
      {#snippet footer()}<p class="quiet">
          Hashlight never deletes a photo. Right-click a copy to find its file.
        </p>{/snippet}
    </PhotoGrid>
  {:else}
    <Blank
      icon={CircleCheck}
      title="No duplicates"
      text="No photo is in the library twice, whether as a copy or resized."
    />
  {/if}
</Loaded>
