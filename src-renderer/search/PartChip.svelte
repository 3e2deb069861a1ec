<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import Chip from '../controls/Chip.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { onKeys } from '../controls/keys.ts';
  import type { Part } from './search-place.ts';

  interface Props {
    part: Part;
    /** With `''`, it is removed. */
    onedit: (typed: string) => void;
    onliteral: () => void;
  }

  let { part, onedit, onliteral }: Props = $props();
  let draft = $state<string>();
  let button = $state<HTMLElement>();
  /** Something left out was typed after a dash, or else read from words such as `without grass`. */
  const isGuess = $derived(
    part.kind === 'filter' ? part.guessed : part.kind === 'without' && /^\p{L}/u.test(part.typed),
  );

  function finish(typed?: string) {
    draft = undefined;
    if (typed !== undefined && typed !== part.typed) onedit(typed);
  }

  const leave = (typed?: string) => (finish(typed), tick().then(() => button?.focus()));
</script>

<Chip strong>
  {#if draft === undefined}
    <button class="clipped" title="Edit “{part.typed}”" bind:this={button} onclick={() => (draft = part.typed)}>
      {part.label}
    </button>
    {#if isGuess}
      <IconButton icon={Undo2} label="Read “{part.typed}” as plain words" small onclick={onliteral} />
    {/if}
    <IconButton icon={X} label="Remove {part.label}" small onclick={() => onedit('')} />
  {:else}
    <input
      aria-label="Edit {part.label}"
      size={Math.max(12, draft.length + 2)}
      bind:value={draft}
      onkeydown={(event) => onKeys(event, { Enter: () => leave(draft), Escape: () => leave() })}
      onblur={() => queueMicrotask(() => finish(draft))}
      {@attach (input) => input.focus()}
    />
  {/if}
</Chip>

<style>
  input {
    height: 28px;
    margin: 0 -2px;
    padding: 0 10px;
    border: 0;
    border-radius: 8px;
    background: none;
  }
</style>
