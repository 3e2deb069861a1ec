<script lang="ts">
  import { describeProgress } from '../../src-main/system/progress.ts';
  import Dialog from '../app/Dialog.svelte';
  import type { LibraryState } from '../app/library.svelte.ts';
  import { counted } from '../wording.ts';

  let { library }: { library: LibraryState } = $props();
  let listing = $state(false);

  const status = $derived(library.status);
  const progress = $derived(library.busy ? status?.job?.progress : undefined);
  const error = $derived(library.connectionError ?? library.refusal ?? status?.job?.error);
  const problems = $derived([...(status?.skipped ?? []), ...(status?.warnings ?? [])]);
</script>

{#if status?.folders.length || error}
  <footer>
    {#if status?.folders.length}
      <span>
        {counted(status.photos, 'photo')}{status.offline ? ` (${status.offline.toLocaleString('en')} offline)` : ''} ·
        {counted(status.captions, 'caption')}
      </span>
    {/if}
    {#if problems.length > 0}
      <button onclick={() => (listing = true)}>{counted(problems.length, 'file')} with problems</button>
    {/if}
    <span class="activity">
      {#if error}
        <span class="error" role="alert">{error}</span>
      {:else if progress}
        {describeProgress(progress)}
        {#if progress.total > 0}<progress aria-label="Progress" value={progress.done} max={progress.total}
          ></progress>{/if}
      {/if}
      {#if status?.folders.length && !library.busy && !library.connectionError}
        <button onclick={() => library.index([])}>{error ? 'Try again' : 'Look for changes'}</button>
      {/if}
    </span>
  </footer>
{/if}

{#if listing}
  <Dialog title="Files with problems" onclose={() => (listing = false)}>
    <ul>
      {#each problems as problem (problem)}
        <li>
          <p>{problem.path}</p>
          <p class="quiet">{problem.reason}</p>
        </li>
      {/each}
    </ul>
  </Dialog>
{/if}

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
  ul {
    display: grid;
    gap: 0.7rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
