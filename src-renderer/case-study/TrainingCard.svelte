<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { describeProgress } from '../../src-main/system/progress.ts';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { byId, engine } from '../engine.ts';
  import LossCurve from './LossCurve.svelte';
  import { training } from './training.svelte.ts';

  const { library, notices } = getApp();

  /** Training that began elsewhere, after indexing or in a terminal, is drawn too. */
  const other = $derived(library.busy && library.job?.curve && library.job.id !== training.asked?.job.id);
  const job = $derived(other ? library.job : training.asked?.job);
  const codes = $derived(other ? 'codes' : `${training.asked?.bits}-bit codes`);
  const isDone = $derived(job?.state === 'done');
  const progress = $derived(job?.progress ? describeProgress(job.progress, job.secondsLeft) : 'Waiting for its turn');

  const stop = (id: string) => notices.attempt(() => library.change(engine.jobs[':id'].cancel.$post(byId(id))));
</script>

{#if job}
  <section aria-label="Training">
    <div class="about">
      <h2 aria-live="polite">{isDone ? 'Trained' : 'Training'} {codes}</h2>
      {#if job.curve}<p>On {job.curve.device}</p>{/if}
      <p class="quiet">{isDone ? 'They are kept in the library.' : progress}</p>
      {#if !isDone}<button class="button" onclick={() => stop(job.id)}>Stop</button>{/if}
    </div>
    {#if job.curve}<LossCurve curve={job.curve} />{/if}
    {#if isDone}<IconButton icon={X} label="Hide the curve" small onclick={() => (training.asked = undefined)} />{/if}
  </section>
{/if}

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: 17rem minmax(0, 1fr) 24px;
    gap: 12px;
    min-height: 156px;
    padding: 12px 10px 12px 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .quiet {
    font-variant-numeric: tabular-nums;
  }
  .about {
    display: flex;
    flex-direction: column;
    gap: 2px;
    align-items: start;
  }
  .button {
    margin-top: auto;
  }
</style>
