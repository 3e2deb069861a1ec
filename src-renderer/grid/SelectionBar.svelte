<script lang="ts">
  import BookImage from '@lucide/svelte/icons/book-image';
  import Download from '@lucide/svelte/icons/download';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Tag from '@lucide/svelte/icons/tag';
  import X from '@lucide/svelte/icons/x';
  import { changeKeywords, collect, exportPhotos, photoActions } from '../actions/photo-actions.ts';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { numeral } from '../wording.ts';

  let { photoIds, onclear }: { photoIds: number[]; onclear: () => void } = $props();
  const app = getApp();
</script>

<div role="group" aria-label="Selection">
  <IconButton icon={X} label="Select none" onclick={onclear} />
  <strong role="status">{numeral(photoIds.length)} selected</strong>
  <button class="button plain" onclick={() => collect(app, photoIds)}><BookImage size={16} /> Collect</button>
  <button class="button plain" onclick={() => changeKeywords(app, 'add', photoIds)}><Tag size={16} /> Keywords</button>
  <button class="button plain" onclick={() => exportPhotos(app, photoIds)}><Download size={16} /> Export</button>
  <IconButton
    icon={Ellipsis}
    label="More actions"
    onclick={(event) => app.overlays.menu(event, photoActions(app, photoIds))}
  />
</div>

<style>
  div {
    position: absolute;
    z-index: 2;
    bottom: 18px;
    left: 50%;
    display: flex;
    align-items: center;
    padding: 6px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: var(--shadow);
    translate: -50%;
  }
  strong {
    margin-right: 6px;
    padding: 0 14px 0 4px;
    border-right: 1px solid var(--line);
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
