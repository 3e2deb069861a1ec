<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { getApp } from '../app/context.ts';
  import Blank from '../controls/Blank.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { answer, engine } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import { counted } from '../wording.ts';
  import ProblemGroups from './ProblemGroups.svelte';

  const { library, notices } = getApp();
  const count = $derived(library.status?.problems ?? 0);
  const onlineOnly = $derived(library.status?.onlineOnly ?? 0);
  const problems = fetched(
    (options) => answer(engine.problems.$get({}, options)),
    () => [count, library.restingRevision],
  );
</script>

<ViewHeader title="Skipped files" detail={count > 0 ? counted(count, 'file') : ''}>
  {#if onlineOnly > 0}
    <button
      class="button"
      disabled={library.busy}
      onclick={() => notices.attempt(() => library.index([], { download: true }))}
    >
      Download {counted(onlineOnly, 'online-only file')}
    </button>
  {/if}
  {#if count > 0}
    <button
      class="button"
      disabled={library.busy}
      onclick={() => notices.attempt(() => library.index([], { retry: true }))}
    >
      Try them again
    </button>
  {/if}
</ViewHeader>

<Loaded from={problems}>
  {#snippet children({ skipped, warnings })}
    {#if skipped.length + warnings.length === 0}
      <Blank icon={CircleCheck} title="Nothing was skipped" text="Every photo in your folders could be read." />
    {:else}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
      <section class="page" tabindex="0" aria-label="Reasons">
        <ProblemGroups files={[...skipped, ...warnings]} most={200} />
      </section>
    {/if}
  {/snippet}
</Loaded>
