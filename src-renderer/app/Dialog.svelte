<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  let {
    title,
    wide = false,
    onclose,
    children,
  }: { title: string; wide?: boolean; onclose: () => void; children: Snippet } = $props();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} class={{ wide }} aria-label={title} {onclose}>
  <header>
    <h2>{title}</h2>
    <button aria-label="Close" onclick={() => dialog.close()}><X size={20} /></button>
  </header>
  {@render children()}
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    gap: 0.9rem;
    width: min(38rem, 92vw);
    max-height: 88vh;
    padding: 1.1rem 1.25rem;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--raised);
    color: inherit;
  }
  dialog.wide {
    width: 94vw;
    height: 92vh;
    max-height: none;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 60%);
  }
  header {
    display: flex;
    gap: 1rem;
    justify-content: space-between;
    overflow-wrap: anywhere;
  }
</style>
