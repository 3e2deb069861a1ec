<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import BookImage from '@lucide/svelte/icons/book-image';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Info from '@lucide/svelte/icons/info';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import ScanText from '@lucide/svelte/icons/scan-text';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { tick } from 'svelte';
  import { collect, describePhoto, findSimilar, photoActions, photoKeys } from '../actions/photo-actions.ts';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { isTextField, onKeys } from '../controls/keys.ts';
  import { nearbyPhotos } from '../grid/nearby-photos.svelte.ts';
  import { fileName, numeral } from '../wording.ts';
  import InfoPanel from './InfoPanel.svelte';
  import Stage from './Stage.svelte';
  import type { Viewing } from './viewing.svelte.ts';
  import { Zoom } from './zoom.svelte.ts';

  let { viewing }: { viewing: Viewing } = $props();
  const app = getApp();
  const { preferences } = app;
  const [ZOOM_STEP, PAN_STEP] = [1.5, 120];

  let dialog: HTMLElement;
  let frame = $state({ width: 0, height: 0 });
  const { listing, index, photoId } = $derived(viewing);
  const count = $derived(listing.ids.length);
  const photoOf = nearbyPhotos(() => ({ listing, start: index, end: index, revision: app.library.revision }));
  const photo = $derived(photoOf(photoId));
  const photos = $derived(
    [...new Set(listing.ids.slice(Math.max(0, index - 1), index + 3))].flatMap((id) => photoOf(id) ?? []),
  );
  const zoom = $derived((void photoId, new Zoom(() => ({ photo: photo ?? frame, frame }))));

  async function close() {
    const [{ onclosed }, last] = [viewing, photoId];
    // Text that is still being typed is saved when its field loses the focus.
    dialog.focus();
    app.viewing = undefined;
    await tick();
    onclosed(last);
  }

  const step = (by: number) => () => viewing.goTo(index + by);
  const toggleInfo = () => (preferences.info = !preferences.info);

  function onkeydown(event: KeyboardEvent) {
    if (app.overlays.shown.length > 0) return;
    if (isTextField(event.target)) return onKeys(event, { Escape: () => dialog.focus() });
    const zoomIn = () => zoom.by(ZOOM_STEP);
    onKeys(event, {
      ...photoKeys(app, [photoId]),
      Escape: close,
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      Home: step(-count),
      End: step(count),
      'Shift+ArrowLeft': () => zoom.pan(PAN_STEP, 0),
      'Shift+ArrowRight': () => zoom.pan(-PAN_STEP, 0),
      'Shift+ArrowUp': () => zoom.pan(0, PAN_STEP),
      'Shift+ArrowDown': () => zoom.pan(0, -PAN_STEP),
      '+': zoomIn,
      '=': zoomIn,
      '-': () => zoom.by(1 / ZOOM_STEP),
      z: () => zoom.toggle(),
      i: toggleInfo,
    });
  }

  $effect(() => dialog.focus());
</script>

<svelte:document {onkeydown} />

<div class="viewer" role="dialog" aria-modal="true" aria-label="Viewer" tabindex="-1" bind:this={dialog}>
  <div class="dark">
    <div class="bar">
      <IconButton icon={ArrowLeft} label="Close the viewer" onclick={close} />
      <p class="title" role="status">
        <strong class="clipped">{photo && fileName(photo.path)}</strong>
        <span class="quiet">{numeral(index + 1)} of {numeral(count)}</span>
      </p>
      <button class="button plain" onclick={() => findSimilar(app, [photoId])}>
        <ScanSearch size={18} /> More like this
      </button>
      {#if zoom.scale > 1}<span class="quiet">{Math.round((100 * zoom.scale) / zoom.actual)}%</span>{/if}
      <IconButton
        icon={zoom.scale > 1 ? ZoomOut : ZoomIn}
        label={zoom.scale > 1 ? 'Fit the window' : 'Zoom in'}
        onclick={() => zoom.toggle()}
      />
      <IconButton icon={ScanText} label="Describe" onclick={() => describePhoto(app, photoId)} />
      <IconButton icon={BookImage} label="Add to a collection" onclick={() => collect(app, [photoId])} />
      <IconButton
        icon={Ellipsis}
        label="More actions"
        onclick={(event) => app.overlays.menu(event, photoActions(app, [photoId]))}
      />
      <IconButton icon={Info} label="Details" aria-pressed={preferences.info} onclick={toggleInfo} />
    </div>
    <div class="stage">
      <Stage {photoId} {photos} {zoom} bind:frame />
      {#if index > 0}<button class="turn previous" aria-label="Previous photo" onclick={step(-1)}>
          <ChevronLeft />
        </button>{/if}
      {#if index < count - 1}<button class="turn next" aria-label="Next photo" onclick={step(1)}>
          <ChevronRight />
        </button>{/if}
      {#if photo?.offline}<p class="offline">This photo is offline, so only its thumbnail can be shown.</p>{/if}
    </div>
  </div>
  {#if preferences.info}<InfoPanel {photoId} why={photo?.why ?? []} />{/if}
</div>

<style>
  .viewer {
    position: fixed;
    z-index: 10;
    inset: 0;
    display: flex;
    outline: 0;
  }
  /* A photo is judged best on a dark ground, whatever the theme. */
  .dark {
    --text: #f2f0ec;
    --quiet: #b4b1ab;
    --hover: rgb(255 255 255 / 12%);
    --sunken: var(--hover);
    --focus: var(--accent);
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    background: #0b0b0c;
    color: var(--text);
  }
  .bar {
    display: flex;
    gap: 4px;
    align-items: center;
    height: 52px;
    padding: 0 12px;
    font-variant-numeric: tabular-nums;
  }
  .title {
    display: flex;
    flex: 1;
    gap: 10px;
    min-width: 0;
    padding: 0 6px;
    white-space: nowrap;
  }
  strong {
    font-weight: 550;
  }
  .stage {
    position: relative;
    flex: 1;
  }
  .turn {
    position: absolute;
    top: calc(50% - 22px);
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    border-radius: 50%;
    background: rgb(30 30 32 / 70%);
    opacity: 0;
    transition: opacity 0.15s;
  }
  .stage:hover .turn,
  .turn:focus-visible {
    opacity: 1;
  }
  .previous {
    left: 14px;
  }
  .next {
    right: 14px;
  }
  .offline {
    position: absolute;
    bottom: 20px;
    left: 50%;
    padding: 6px 14px;
    border-radius: 8px;
    background: #242428;
    translate: -50%;
  }
</style>
