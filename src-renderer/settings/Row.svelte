<script lang="ts">
  import type { Snippet } from 'svelte';

  let { name, meaning, children }: { name: string; meaning?: string; children?: Snippet } = $props();
</script>

<div>
  <p>
    <strong>{name}</strong>{#if meaning}<span class="quiet">{meaning}</span>{/if}
  </p>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 56px;
    padding: 10px 0;
  }
  div:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  p {
    flex: 1;
    min-width: 0;
    padding-right: 16px;
    overflow-wrap: anywhere;
  }
  strong {
    display: block;
    font-weight: 500;
  }
  span {
    font-size: 0.93rem;
  }
</style>
