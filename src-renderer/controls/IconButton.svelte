<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './icon.ts';

  type Props = HTMLButtonAttributes & { icon: Icon; label: string; small?: boolean };

  let { icon: Glyph, label, small = false, ...attributes }: Props = $props();
</script>

<button type="button" class={{ small }} aria-label={label} title={label} {...attributes}>
  <Glyph size={small ? 14 : 18} />
</button>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 8px;
    color: var(--quiet);
  }
  .small {
    width: 24px;
    height: 24px;
    border-radius: 6px;
  }
  button:hover:enabled,
  button[aria-pressed='true'] {
    background: var(--hover);
    color: var(--text);
  }
</style>
