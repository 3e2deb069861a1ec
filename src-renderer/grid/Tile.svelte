<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import Layers from '@lucide/svelte/icons/layers';
  import Tag from '@lucide/svelte/icons/tag';
  import { bridge, thumbnailUrl } from '../engine.ts';
  import { fileName } from '../wording.ts';
  import type { Listed } from './listing.ts';
  import type { SpreadStack } from './nearby-photos.svelte.ts';

  /** The grid listens to its tiles' events, and tells them apart by `data-index` and `data-part`. */
  interface Props {
    id: string;
    photo: Listed | undefined;
    spread: SpreadStack | undefined;
    index: number;
    count: number;
    left: number;
    top: number;
    width: number;
    height: number;
    selected: boolean;
    current: boolean;
  }

  let { id, photo, spread, index, count, left, top, width, height, selected, current }: Props = $props();

  const name = $derived(photo ? fileName(photo.path) : 'Photo');
  const spreadSize = $derived(spread && `${spread.photoIds.length}${spread.isCut ? '+' : ''}`);
  const remarks = $derived([
    photo?.note,
    photo?.offline && 'offline',
    photo?.annotated && 'tagged',
    photo?.pairedWith && 'RAW and JPEG',
    spread && `in a stack of ${spreadSize}`,
    photo?.stack && `${photo.stack.isOpen ? 'open stack' : 'stack'} of ${photo.stack.photos}`,
  ]);
</script>

<div
  {id}
  class={['tile', { current, stacked: photo?.isStacked || photo?.stack?.isOpen }]}
  role="option"
  aria-label={[name, ...remarks].filter(Boolean).join(', ')}
  aria-selected={selected}
  aria-posinset={index + 1}
  aria-setsize={count}
  title={[photo?.path, ...(photo?.why ?? [])].join('\n')}
  data-index={index}
  draggable={Boolean(bridge)}
  style:left="{left}px"
  style:top="{top}px"
  style:width="{width}px"
  style:height="{height}px"
>
  {#if photo}
    <img src={thumbnailUrl(photo)} alt={name} decoding="async" draggable="false" />
    {#if photo.stack}
      <span class="badge stack" data-part="stack" title={photo.stack.isOpen ? 'Close the stack' : 'Open the stack'}>
        <Layers size={13} />{photo.stack.photos}
      </span>
    {:else if spread}
      <span class="badge stack" data-part="stack" title="One of a burst, or of copies. Select them all">
        <Layers size={13} />{spread.photoIds[0] === photo.id ? spreadSize : ''}
      </span>
    {/if}
    {#if photo.note}
      <span class="note">{photo.note}{photo.offline ? ' · offline' : ''}</span>
    {:else if photo.offline}
      <span class="badge state" title="Offline: its drive or folder cannot be reached"><CloudOff size={14} /></span>
    {:else if photo.pairedWith}
      <span class="badge state">RAW+JPEG</span>
    {/if}
    {#if photo.annotated}
      <span class="badge tagged" title="It has a sidecar, or your captions, keywords or collections">
        <Tag size={13} />Tagged
      </span>
    {/if}
  {/if}
  <span class="tick" data-part="tick" title="Select">
    {#if selected}<Check size={14} strokeWidth={3} />{/if}
  </span>
</div>

<style>
  .tile {
    position: absolute;
    contain: strict;
    border-radius: 3px;
    background: var(--sunken);
    cursor: pointer;
  }
  img {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
    outline: 1px solid rgb(0 0 0 / 7%);
    outline-offset: -1px;
    color: transparent;
  }
  .tile:hover img {
    filter: brightness(0.9);
  }
  .tile[aria-selected='true'] {
    background: var(--accent);
  }
  [aria-selected='true'] img {
    clip-path: inset(4px round 2px);
  }
  .stacked {
    padding-bottom: 4px;
    background: var(--quiet);
  }
  :global([role='listbox']:focus-visible) .current::after {
    position: absolute;
    inset: 0;
    border: 3px solid var(--focus);
    box-shadow: inset 0 0 0 2px var(--ground);
    content: '';
    pointer-events: none;
  }
  .tick {
    position: absolute;
    top: 9px;
    left: 9px;
    display: none;
    place-items: center;
    width: 22px;
    height: 22px;
    border: 2px solid #fff;
    border-radius: 50%;
    background: rgb(0 0 0 / 25%);
    box-shadow: 0 0 4px rgb(0 0 0 / 40%);
  }
  .tick::before {
    position: absolute;
    inset: -11px;
    content: '';
  }
  .tile:hover .tick,
  :global(.selecting) .tick {
    display: grid;
  }
  [aria-selected='true'] .tick {
    border: 0;
    background: var(--accent);
    color: var(--on-accent);
  }
  .badge {
    position: absolute;
    display: flex;
    gap: 4px;
    align-items: center;
    height: 22px;
    padding: 0 6px;
    border-radius: 6px;
    background: rgb(0 0 0 / 68%);
    color: #fff;
    font-size: 0.79rem;
    font-weight: 550;
  }
  .stack,
  .tagged {
    top: 8px;
    right: 8px;
  }
  .stack:hover {
    background: #000;
  }
  .tagged {
    background: var(--accent);
    color: var(--on-accent);
  }
  .note {
    position: absolute;
    inset: auto 0 0;
    padding: 4px 8px;
    overflow: hidden;
    background: rgb(0 0 0 / 68%);
    color: #fff;
    font-size: 0.79rem;
    text-overflow: ellipsis;
    white-space: pre;
  }
  .state {
    bottom: 8px;
    left: 8px;
  }
</style>
