<script lang="ts">
  import { LIMITS } from '../../src-main/system/limits.ts';
  import Chip from '../controls/Chip.svelte';
  import { numeral } from '../wording.ts';
  import { choices } from './choices.svelte.ts';
  import type { Run } from './sources.ts';

  let { text, usual, run }: { text: string; usual: string[]; run?: Run } = $props();
  let typed = $derived(text);

  const pairs = $derived(run && `a query pair, from #1 to #${numeral(run.queries)}`);
  const placeholder = $derived(!run ? 'Any words' : run.encodesText ? `Any words, or ${pairs}` : `Name ${pairs}`);

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    choices.text = typed.trim();
  }
</script>

<div>
  <form {onsubmit}>
    <input class="field" aria-label="Query" {placeholder} maxlength={LIMITS.queryCharacters} bind:value={typed} />
    <button class="button" disabled={typed.trim() === ''}>Rank</button>
  </form>
  <ul aria-label="Ready queries">
    <li class="label">{run?.encodesText === false ? 'Query pairs' : 'From the paper'}</li>
    {#each usual as query (query)}
      <Chip strong={query === text}>
        <button class="clipped" title={query} onclick={() => (typed = choices.text = query)}>{query}</button>
      </Chip>
    {/each}
  </ul>
</div>

<style>
  form,
  ul {
    display: flex;
    gap: 6px;
    align-items: center;
  }
  input {
    flex: 1;
  }
  ul {
    margin-top: 8px;
  }
  ul > :global(li) {
    min-width: 0;
  }
  .label {
    flex: none;
    margin-right: 4px;
  }
</style>
