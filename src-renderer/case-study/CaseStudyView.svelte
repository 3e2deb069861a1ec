<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ChartLine from '@lucide/svelte/icons/chart-line';
  import Loaded from '../controls/Loaded.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { answer, engine } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import Bench from './Bench.svelte';
  import { choices } from './choices.svelte.ts';
  import { runUrl } from './sources.ts';

  const MADE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

  const offered = fetched((options) => answer(engine.study.$get({}, options)));
  const runs = $derived(offered.value?.runs ?? []);
  const run = $derived(runs.find(({ id }) => id === choices.source));
  let wantsReport = $state(false);

  $effect(() => {
    if (offered.value && !run && choices.source) choices.turnTo('');
  });
</script>

<ViewHeader title="Case study">
  {#if run}
    <button class="button" onclick={() => (wantsReport = !wantsReport)}>
      {#if wantsReport}<ArrowLeft size={16} /> Rankings{:else}<ChartLine size={16} /> Report{/if}
    </button>
  {/if}
  <!-- An evaluation may have been run in a terminal since the view was opened. -->
  <select
    class="field"
    aria-label="What to study"
    title="Runs of “hashlight evaluate” are listed here"
    onfocus={() => offered.retry()}
    bind:value={() => choices.source, (source) => choices.turnTo(source)}
  >
    <option value="">This library</option>
    <optgroup label="Evaluation runs">
      {#each runs as { id, dataset, madeAt } (id)}
        <option value={id}>{dataset}, {MADE.format(madeAt)}</option>
      {:else}
        <option disabled>None yet: see “hashlight evaluate”</option>
      {/each}
    </optgroup>
  </select>
</ViewHeader>

<Loaded from={offered}>
  {#snippet children({ paperQueries })}
    {#key choices.source}
      {#if run && wantsReport}
        <iframe title="Report on {run.dataset}" sandbox="" src={runUrl(run, 'report')}></iframe>
      {:else}
        <Bench {run} {paperQueries} />
      {/if}
    {/key}
  {/snippet}
</Loaded>

<style>
  select {
    max-width: min(18rem, 45%);
    margin-right: 4px;
    text-overflow: ellipsis;
  }
  /* A report is a white page in either theme. */
  iframe {
    flex: 1;
    min-height: 0;
    margin: 0 20px 20px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: #fff;
    color-scheme: light;
  }
</style>
