<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, detail, children }: { title: string; detail?: string; children?: Snippet } = $props();
</script>

<header>
  <hgroup>
    <h1 class="clipped">{title}</h1>
    <p class="quiet clipped" role="status">{detail}</p>
  </hgroup>
  {@render children?.()}
</header>

<style>
  header {
    display: flex;
    flex: none;
    gap: 6px;
    align-items: center;
    height: 52px;
    padding: 0 16px 0 20px;
  }
  hgroup {
    display: flex;
    flex: 1;
    gap: 10px;
    align-items: baseline;
    min-width: 0;
  }
  p {
    font-variant-numeric: tabular-nums;
  }
</style>
