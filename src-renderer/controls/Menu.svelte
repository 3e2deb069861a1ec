<script lang="ts">
  import { onKeys } from './keys.ts';
  import type { Action, Actions } from './menu.ts';

  interface Props {
    actions: Actions;
    anchor: DOMRect;
    onchoose: (action: Action) => void;
    onclose: () => void;
  }

  let { actions, anchor, onchoose, onclose }: Props = $props();
  let dialog: HTMLDialogElement;
  const MARGIN = 8;
  const groups = $derived(actions.map((group) => group.filter((action) => !!action)).filter(({ length }) => length));

  $effect(() => {
    dialog.showModal();
    const { width, height } = dialog.getBoundingClientRect();
    const left = anchor.left + width + MARGIN > innerWidth ? anchor.right - width : anchor.left;
    dialog.style.left = `${Math.max(MARGIN, left)}px`;
    dialog.style.top = `${Math.max(MARGIN, Math.min(anchor.bottom + 4, innerHeight - height - MARGIN))}px`;
  });

  /** Closing first hands the focus back, for whatever the action opens to return it to. */
  function leave(action?: Action) {
    dialog.close();
    onclose();
    if (action) onchoose(action);
  }

  function onkeydown(event: KeyboardEvent) {
    const items = [...dialog.querySelectorAll('button')];
    const at = items.indexOf(document.activeElement as HTMLButtonElement);
    const focus = (index: number) => () => items.at(index % items.length)?.focus();
    const [ArrowDown, ArrowUp, Home, End] = [at + 1, at - 1, 0, -1].map(focus);
    onKeys(event, { ArrowDown, ArrowUp, Home, End, Escape: leave, Tab: leave });
  }
</script>

<dialog
  bind:this={dialog}
  aria-label="Menu"
  {onkeydown}
  onpointerdown={({ target }) => target === dialog && leave()}
  oncontextmenu={(event) => event.preventDefault()}
>
  <div role="menu" aria-label="Actions">
    {#each groups as group, index (index)}
      {#if index > 0}<hr />{/if}
      {#each group as action (action)}
        <button role="menuitem" onclick={() => leave(action)} onpointermove={(event) => event.currentTarget.focus()}>
          {#if action.icon}<action.icon size={16} />{/if}
          <span class="clipped">{action.label}</span>
        </button>
      {/each}
    {/each}
  </div>
</dialog>

<style>
  dialog {
    position: fixed;
    inset: auto;
    min-width: 13rem;
    max-width: 26rem;
    margin: 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: none;
  }
  div {
    padding: 5px;
  }
  button {
    display: flex;
    gap: 10px;
    align-items: center;
    width: 100%;
    padding: 6px 14px 6px 10px;
    border-radius: 6px;
  }
  button:focus {
    outline-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  button:not(:focus) :global(svg) {
    color: var(--quiet);
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
