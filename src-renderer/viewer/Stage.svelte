<script lang="ts">
  import { dragOut, photoActions } from '../actions/photo-actions.ts';
  import { getApp } from '../app/context.ts';
  import { bridge, type Photo } from '../engine.ts';
  import Slide from './Slide.svelte';
  import type { Size, Zoom } from './zoom.svelte.ts';

  interface Props {
    photoId: number;
    /** The photo that is shown, and its neighbours. */
    photos: Photo[];
    zoom: Zoom;
    frame: Size;
  }

  let { photoId, photos, zoom, frame = $bindable() }: Props = $props();
  const app = getApp();
  let stage: HTMLElement;

  /** The engine cannot take back a preview, so none is asked for while an arrow key is held down. */
  const SETTLE_MS = 70;
  let settledOn = $state<number>();
  let sharp = $state.raw<number[]>([]);
  $effect(() => {
    const timer = setTimeout((id: number) => (settledOn = id), SETTLE_MS, photoId);
    return () => clearTimeout(timer);
  });
  const isDue = (id: number) => settledOn === photoId && (id === photoId || sharp.includes(photoId));
  const onsharp = (id: number) =>
    (sharp = [id, ...sharp.filter((other) => photos.some((photo) => photo.id === other))]);

  function pointOf({ clientX, clientY }: MouseEvent) {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  /** A pinch on a touchpad comes as a wheel with Ctrl, in finer steps. */
  function onwheel(event: WheelEvent) {
    event.preventDefault();
    const steps = Math.min(Math.max(event.deltaY * (event.ctrlKey ? 5 : 1), -150), 150);
    zoom.by(Math.exp(-steps / 500), pointOf(event));
  }

  let last = { x: 0, y: 0 };
  function onpointer(event: PointerEvent) {
    const point = pointOf(event);
    if (event.type === 'pointerdown' && event.button === 0 && zoom.scale > 1) stage.setPointerCapture(event.pointerId);
    else if (stage.hasPointerCapture(event.pointerId)) zoom.pan(point.x - last.x, point.y - last.y);
    last = point;
  }
</script>

<div
  role="group"
  aria-label="Picture"
  class={{ zoomed: zoom.scale > 1 }}
  draggable={Boolean(bridge) && zoom.scale === 1}
  bind:this={stage}
  bind:clientWidth={frame.width}
  bind:clientHeight={frame.height}
  {onwheel}
  onpointerdown={onpointer}
  onpointermove={onpointer}
  ondblclick={(event) => zoom.toggle(pointOf(event))}
  ondragstart={(event) => dragOut(app, event, [photoId])}
  oncontextmenu={(event) => app.overlays.menu(event, photoActions(app, [photoId]))}
>
  {#each photos as photo (photo.id)}
    <Slide
      {photo}
      {frame}
      zoom={photo.id === photoId ? zoom : undefined}
      due={isDue(photo.id)}
      onsharp={() => onsharp(photo.id)}
    />
  {/each}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    overflow: hidden;
    touch-action: none;
    user-select: none;
  }
  .zoomed {
    cursor: grab;
  }
  .zoomed:active {
    cursor: grabbing;
  }
</style>
