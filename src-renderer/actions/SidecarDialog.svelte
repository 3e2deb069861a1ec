<script lang="ts">
  import ProblemGroups from '../activity/ProblemGroups.svelte';
  import { getApp } from '../app/context.ts';
  import Dialog from '../controls/Dialog.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import { answer, engine, resultOf } from '../engine.ts';
  import { fetched, Latest } from '../latest.svelte.ts';
  import { counted, numeral } from '../wording.ts';
  import { report } from './export-files.ts';

  /** With no photos named, they are all those to which the user has added words. */
  let { photoIds, onclose }: { photoIds?: number[]; onclose: () => void } = $props();
  const app = getApp();
  const MOST_LISTED = 100;

  const merge = async (write: boolean) =>
    resultOf(engine, await answer(engine.export.sidecars.$post({ json: { photoIds, write } })));
  const plan = fetched(() => merge(false));
  const writing = new Latest<void>();
  const count = $derived(plan.value?.sidecars.length ?? 0);

  const onaction = () =>
    writing.load(async () => {
      const { sidecars, failed } = await merge(true);
      onclose();
      report(app, `Wrote ${counted(sidecars.length, 'sidecar')}.`, failed);
    });
</script>

<Dialog
  title="Write XMP sidecars"
  wide
  action={count > 0 ? `Write ${counted(count, 'sidecar')}` : undefined}
  disabled={writing.loading}
  error={writing.error}
  {onaction}
  {onclose}
>
  <Loaded from={plan} waiting="Reading the sidecars">
    {#snippet children({ sidecars, failed })}
      <p class="quiet">
        {count > 0
          ? 'These words will be added. What a sidecar holds already is kept, and the photos themselves are not touched.'
          : 'There are no new captions or keywords to write.'}
      </p>
      {#if count > 0}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
        <ul tabindex="0" aria-label="Changes">
          {#each sidecars.slice(0, MOST_LISTED) as { path, isNew, captions, keywords }, index (index)}
            <li>
              <p>
                {path}
                {#if isNew}<span class="quiet">(new)</span>{/if}
              </p>
              <p class="quiet">{[...captions.map((text) => `“${text}”`), ...keywords].join(', ')}</p>
            </li>
          {/each}
          {#if count > MOST_LISTED}<li class="quiet">and {numeral(count - MOST_LISTED)} more</li>{/if}
        </ul>
      {/if}
      {#if failed.length > 0}<ProblemGroups files={failed} most={5} />{/if}
    {/snippet}
  </Loaded>
</Dialog>

<style>
  ul {
    display: grid;
    gap: 8px;
    max-height: 40vh;
    overflow-y: auto;
    font-size: 0.93rem;
  }
</style>
