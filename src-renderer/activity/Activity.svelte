<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { describeProgress } from '../../src-main/system/progress.ts';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { engine } from '../engine.ts';

  const { library, notices } = getApp();
  const { job, busy } = $derived(library);
  const progress = $derived(job?.progress);
  const [stage, amount] = $derived(progress ? describeProgress(progress, job?.secondsLeft).split(': ') : ['Starting']);

  const pause = () => notices.attempt(() => library.change(engine.jobs.pause.$post()));
  const resume = () => notices.attempt(() => library.index());
  const retry = () =>
    job?.kind === 'train' ? notices.attempt(() => library.change(engine.jobs.train.$post({ json: {} }))) : resume();
</script>

{#if busy || library.status?.paused}
  <div class="card" title={job?.notes.join(' ')}>
    <p>
      <strong role="status">{busy ? stage : 'Paused'}</strong>
      <span class="quiet">{busy ? amount : 'New photos are not being read.'}</span>
    </p>
    <div class="line">
      <progress aria-label={busy ? stage : 'Paused'} value={progress?.total ? progress.done / progress.total : 0}
      ></progress>
      <IconButton icon={busy ? Pause : Play} label={busy ? 'Pause' : 'Resume'} small onclick={busy ? pause : resume} />
    </div>
  </div>
{:else if job?.error && job.kind !== 'keywords'}
  <!-- Whoever asks to learn keywords waits for the answer, and is told there if they are too few. -->
  <div class="card">
    <p class="error" role="alert">{job.error}</p>
    <button class="button" onclick={retry}>Try again</button>
  </div>
{/if}

<style>
  .card {
    display: grid;
    gap: 8px;
    justify-items: start;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    font-size: 0.9rem;
    font-variant-numeric: tabular-nums;
  }
  .line {
    display: flex;
    align-items: center;
    gap: 6px;
    width: calc(100% + 6px);
    margin: -6px 0 -4px;
  }
  strong {
    display: block;
    font-weight: 600;
  }
</style>
