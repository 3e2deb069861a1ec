<script lang="ts">
  import { onKeys } from '../controls/keys.ts';
  import { lastWhere } from './justify.ts';
  import type { Viewport } from './viewport.svelte.ts';

  /** The grid's headings are months, as in `July 2019`. */
  let { viewport, controls }: { viewport: Viewport; controls: string } = $props();

  const [LABEL_SPACING, LINGER_MS] = [22, 900];
  let length = $state(0);
  /** Where the pointer is, from 0 at the top to 1. */
  let pointer = $state<number>();

  const { headings, height } = $derived(viewport.arrangement);
  const position = $derived((viewport.offset + 1) / height);

  /** Of months that share a row, it is the first. */
  function monthAt(share: number) {
    const last = headings[lastWhere(headings, ({ top }) => top <= share * height)];
    return headings.find(({ top }) => top === last?.top)?.text;
  }

  let isScrolling = $state(false);
  $effect(() => {
    isScrolling = viewport.offset > 0;
    const timer = setTimeout(() => (isScrolling = false), LINGER_MS);
    return () => clearTimeout(timer);
  });

  const years = $derived.by(() => {
    const marks: { year: string; y: number }[] = [];
    for (const { text, top } of headings) {
      const [year, y, last] = [text.slice(-4), (top / height) * length, marks.at(-1)];
      if (!last || (year !== last.year && y - last.y >= LABEL_SPACING)) marks.push({ year, y });
    }
    return marks;
  });

  function point(event: PointerEvent & { currentTarget: HTMLElement }) {
    const { currentTarget: track, clientY, pointerId } = event;
    if (event.type === 'pointerdown') track.setPointerCapture(pointerId);
    pointer = Math.min(Math.max((clientY - track.getBoundingClientRect().top) / length, 0), 1);
    if (track.hasPointerCapture(pointerId)) viewport.scrollTo(pointer * height);
  }

  function onkeydown(event: KeyboardEvent) {
    const { offset } = viewport;
    const older = () => viewport.scrollTo(headings.find(({ top }) => top > offset + 1)?.top ?? height);
    const newer = () => viewport.scrollTo(headings.findLast(({ top }) => top < offset - 1)?.top ?? 0);
    const [Home, End] = [() => viewport.scrollTo(0), () => viewport.scrollTo(height)];
    onKeys(event, { ArrowDown: older, ArrowUp: newer, Home, End });
  }
</script>

<div
  class={{ isScrolling }}
  role="scrollbar"
  tabindex="0"
  aria-label="Timeline"
  aria-controls={controls}
  aria-valuenow={Math.round(100 * position)}
  aria-valuetext={monthAt(position)}
  bind:clientHeight={length}
  onpointerdown={point}
  onpointermove={point}
  onpointerleave={() => (pointer = undefined)}
  {onkeydown}
>
  {#each years as { year, y } (y)}<span class="year" style:top="{y}px">{year}</span>{/each}
  <span class="thumb" style:translate="0 {position * length}px"></span>
  <span class="month" style:translate="0 {(pointer ?? position) * length}px">{monthAt(pointer ?? position)}</span>
</div>

<style>
  div {
    position: absolute;
    top: 14px;
    right: 0;
    bottom: 20px;
    width: 52px;
    border-radius: 6px;
    font-size: 0.79rem;
    font-variant-numeric: tabular-nums;
    cursor: row-resize;
    touch-action: none;
    user-select: none;
  }
  div::before {
    position: absolute;
    inset: 0 6px 0 auto;
    border-right: 2px dotted var(--line);
    content: '';
  }
  span {
    position: absolute;
    top: 0;
    pointer-events: none;
  }
  .year {
    right: 14px;
    color: var(--quiet);
  }
  .thumb {
    top: -2px;
    right: 3px;
    width: 40px;
    height: 3px;
    border-radius: 2px;
    background: var(--accent);
  }
  .month {
    top: -13px;
    right: 48px;
    display: none;
    padding: 4px 10px;
    border-radius: 7px;
    background: var(--text);
    color: var(--ground);
    font-size: 0.93rem;
    font-weight: 600;
    white-space: nowrap;
  }
  .isScrolling .month,
  div:hover .month,
  div:focus-visible .month {
    display: block;
  }
</style>
