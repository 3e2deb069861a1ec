<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Its children are buttons or plain text, side by side. */
  let { strong = false, children }: { strong?: boolean; children: Snippet } = $props();
</script>

<li class={{ strong }}>{@render children()}</li>

<style>
  li {
    display: flex;
    align-items: center;
    max-width: 100%;
    height: 28px;
    padding: 0 2px;
    border-radius: 8px;
    background: var(--sunken);
    font-size: 0.93rem;
  }
  .strong {
    background: var(--accent-wash);
  }
  li > :global(.clipped) {
    padding: 0 8px;
    border-radius: 6px;
    line-height: 24px;
  }
  li > :global(.clipped:not(:last-child)) {
    padding-right: 3px;
  }
  li > :global(button.clipped:hover) {
    background: var(--hover);
  }
</style>
