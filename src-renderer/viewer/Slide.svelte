<script lang="ts">
  import { type Photo, previewUrl, thumbnailUrl } from '../engine.ts';
  import { fileName } from '../wording.ts';
  import { fitted, type Size, type Zoom } from './zoom.svelte.ts';

  interface Props {
    photo: Photo;
    frame: Size;
    /** Only the slide that is shown has one. The others wait, loaded and decoded, out of sight. */
    zoom?: Zoom;
    /** Whether its preview may be asked for yet. */
    due: boolean;
    onsharp: () => void;
  }

  let { photo, frame, zoom, due, onsharp }: Props = $props();

  const LARGEST_SIDE = 16_384;
  const SCREEN_SIDE = Math.min(4_096, Math.ceil(Math.max(screen.width, screen.height) * devicePixelRatio));
  const size = $derived(fitted(photo, frame));
  const fullSide = $derived(Math.min(Math.max(photo.width, photo.height), LARGEST_SIDE));

  // Each sharper picture covers the one before when it arrives, and once asked for, stays.
  let [hasPreview, hasFull] = $state([false, false]);
  $effect(() => {
    if (due) hasPreview = true;
    if (zoom && zoom.scale > 1 && fullSide > SCREEN_SIDE) hasFull = true;
  });

  async function onload({ currentTarget }: Event) {
    const image = currentTarget as HTMLImageElement;
    // It fails only if the slide has gone meanwhile.
    await image.decode().catch(() => undefined);
    image.hidden = false;
    onsharp();
  }
</script>

<div
  class={{ waiting: !zoom }}
  style:width="{size.width}px"
  style:height="{size.height}px"
  style:transform={zoom && `translate(${zoom.x}px, ${zoom.y}px) scale(${zoom.scale})`}
>
  <img src={thumbnailUrl(photo)} alt={fileName(photo.path)} draggable="false" />
  {#if hasPreview}<img
      src={previewUrl(photo, SCREEN_SIDE)}
      alt=""
      draggable="false"
      hidden
      {onload}
      onerror={onsharp}
    />{/if}
  {#if hasFull}<img src={previewUrl(photo, fullSide)} alt="" draggable="false" hidden {onload} />{/if}
</div>

<style>
  div,
  img {
    position: absolute;
    inset: 0;
  }
  div {
    margin: auto;
  }
  .waiting {
    visibility: hidden;
  }
  img {
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
</style>
