<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    /** With none, there is nothing to agree to, and the dialog can only be closed. */
    action?: string;
    disabled?: boolean;
    error?: string;
    onaction?: () => void;
    onclose: () => void;
    children: Snippet;
  }

  let { title, wide = false, action, disabled = false, error, onaction, onclose, children }: Props = $props();

  function show(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // A dialog that is removed, and not closed, does not hand the focus back.
    return () => opener?.focus({ preventScroll: true });
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    onaction?.();
  }
</script>

<dialog class={{ wide }} aria-label={title} {onclose} {@attach show}>
  <form {onsubmit}>
    <h2>{title}</h2>
    {@render children()}
    {#if error}<p class="error" role="alert">{error}</p>{/if}
    <footer>
      <button type="button" class="button" onclick={onclose}>{action ? 'Cancel' : 'Close'}</button>
      {#if action}<button class="button primary" {disabled}>{action}</button>{/if}
    </footer>
  </form>
</dialog>

<style>
  dialog {
    width: min(30rem, 92vw);
    padding: 20px;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
    overflow-wrap: anywhere;
  }
  .wide {
    width: min(46rem, 92vw);
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }
  form {
    display: flex;
    flex-direction: column;
    gap: 14px;
  }
  h2 {
    font-size: 1.15rem;
  }
  footer {
    display: flex;
    gap: 8px;
    justify-content: end;
    margin-top: 4px;
  }
</style>
