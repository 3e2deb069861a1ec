<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './icon.ts';

  /** What a view shows when it has nothing to show. Its children are what can be done about that. */
  interface Props {
    icon: Icon;
    title: string;
    text?: string;
    role?: 'status' | 'alert';
    children?: Snippet;
  }

  let { icon: Glyph, title, text, role = 'status', children }: Props = $props();
</script>

<div>
  <span><Glyph size={26} strokeWidth={1.6} /></span>
  <hgroup {role}>
    <h2>{title}</h2>
    {#if text}<p class="quiet">{text}</p>{/if}
  </hgroup>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 16px;
    align-items: center;
    justify-content: center;
    padding: 24px 24px 10vh;
    text-align: center;
  }
  span {
    display: grid;
    place-items: center;
    width: 56px;
    height: 56px;
    border-radius: 50%;
    background: var(--sunken);
    color: var(--quiet);
  }
  hgroup {
    max-width: 28rem;
    overflow-wrap: anywhere;
  }
  h2 {
    margin-bottom: 4px;
    font-size: 1.1rem;
  }
</style>
