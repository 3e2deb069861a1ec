<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <h2>{title}</h2>
  <div>{@render children()}</div>
</section>

<style>
  section {
    max-width: 52rem;
    margin-bottom: 26px;
  }
  h2 {
    margin-bottom: 8px;
  }
  div {
    padding: 0 16px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--panel);
  }
</style>
