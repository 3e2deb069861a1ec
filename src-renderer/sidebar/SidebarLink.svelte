<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { Snippet } from 'svelte';
  import { getApp } from '../app/context.ts';
  import type { Place } from '../app/places.ts';
  import type { Icon } from '../controls/icon.ts';
  import IconButton from '../controls/IconButton.svelte';
  import type { Actions } from '../controls/menu.ts';
  import { numeral } from '../wording.ts';

  interface Props {
    place: Place;
    label: string;
    /** With none, `children` stand in its place. */
    icon?: Icon;
    count?: number;
    title?: string;
    depth?: number;
    actions?: () => Actions;
    children?: Snippet;
  }

  let { place, label, icon: Glyph, count, title = label, depth = 0, actions, children }: Props = $props();
  const { navigation, overlays } = getApp();
  const current = $derived(navigation.isAt(place));
  const menu = (event: Event) => actions && overlays.menu(event, actions());
</script>

<div class={{ current }} style:padding-left="{12 * depth}px">
  {@render children?.()}
  <button
    class="link"
    {title}
    aria-current={current ? 'page' : undefined}
    onclick={() => (current ? navigation.replace(place) : navigation.go(place))}
    oncontextmenu={menu}
  >
    {#if Glyph}<Glyph size={17} />{/if}
    <span class="clipped">{label}</span>
    {#if count}<span class="count">{numeral(count)}</span>{/if}
  </button>
  {#if actions}<span class="more">
      <IconButton icon={Ellipsis} label="Actions for {label}" small onclick={menu} />
    </span>{/if}
</div>

<style>
  div {
    position: relative;
    display: flex;
    align-items: center;
    border-radius: 8px;
  }
  div:hover,
  .current {
    background: var(--hover);
  }
  .current {
    font-weight: 600;
  }
  .link {
    display: flex;
    flex: 1;
    gap: 10px;
    align-items: center;
    min-width: 0;
    height: 32px;
    padding: 0 10px;
    border-radius: 8px;
  }
  .link:not(:first-child) {
    padding-left: 6px;
  }
  .link :global(svg),
  .count {
    color: var(--quiet);
  }
  .current .link :global(svg) {
    color: var(--focus);
  }
  .count {
    margin-left: auto;
    font-size: 0.86rem;
    font-variant-numeric: tabular-nums;
    font-weight: 400;
  }
  .more {
    position: absolute;
    right: 4px;
    opacity: 0;
  }
  div:hover .more,
  .more:has(:global(:focus-visible)) {
    opacity: 1;
  }
  div:has(.more):hover .count,
  div:has(.more :global(:focus-visible)) .count {
    min-width: 20px;
    opacity: 0;
  }
</style>
