<script lang="ts">
  import { describeProgress } from '../../src-main/system/progress.ts';
  import type { LibraryState } from '../app/library.svelte.ts';
  import { counted } from '../wording.ts';
  import ProblemList from './ProblemList.svelte';

  let { library }: { library: LibraryState } = $props();
  let listing = $state(false);

  const status = $derived(library.status);
  const progress = $derived(library.busy ? status?.job?.progress : undefined);
  const error = $derived(library.connectionError ?? library.refusal ?? status?.job?.error);
</script>

{#if status?.folders.length || error}
  <footer>
    {#if status?.folders.length}
      <span>
        {counted(status.photos, 'photo')}{status.offline ? ` (${status.offline.toLocaleString('en')} offline)` : ''} ·
        {counted(status.captions, 'caption')}
      </span>
    {/if}
    {#if status?.problems}
      <button onclick={() => (listing = true)}>{counted(status.problems, 'file')} with problems</button>
    {/if}
    <span class="activity">
      {#if error}
        <span class="error" role="alert">{error}</span>
      {:else if progress}
        <span title={status?.job?.notes.join(' ')}>{describeProgress(progress)}</span>
        {#if progress.total > 0}<progress aria-label="Progress" value={progress.done} max={progress.total}
          ></progress>{/if}
      {/if}
      {#if library.busy && !library.connectionError}<button onclick={() => library.cancel()}>Stop</button>{/if}
      {#if status?.folders.length && !library.busy && !library.connectionError}
        <button onclick={() => library.index([])}>{error ? 'Try again' : 'Look for changes'}</button>
      {/if}
    </span>
  </footer>
{/if}

{#if listing}<ProblemList onclose={() => (listing = false)} />{/if}

<style>
  footer,
  .activity {
    display: flex;
    gap: 1rem;
    align-items: center;
  }
  footer {
    margin-top: auto;
    padding: 0.45rem 1rem;
    border-top: 1px solid var(--line);
    color: var(--quiet);
    font-size: 0.87rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .activity {
    margin-left: auto;
  }
  .error {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  button {
    text-decoration: underline;
  }
  progress {
    accent-color: var(--focus);
  }
</style>
