<script lang="ts">
  import type { Problems } from '../../src-main/server/client.ts';
  import { groupByReason } from '../../src-main/system/problem-groups.ts';
  import Dialog from '../app/Dialog.svelte';
  import { answer, engine } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';

  let { onclose }: { onclose: () => void } = $props();
  const problems = new Latest<Problems>();
  void problems.load((options) => answer(engine.problems.$get({}, options)));
</script>

<Dialog title="Files with problems" {onclose}>
  <div>
    {#if problems.error}<p class="error" role="alert">{problems.error}</p>{/if}
    {#each groupByReason(problems.value, 200) as { reason, lines } (reason)}
      <section>
        <p>{reason}</p>
        {#each lines as line (line)}<p class="quiet">{line}</p>{/each}
      </section>
    {/each}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    gap: 0.9rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
