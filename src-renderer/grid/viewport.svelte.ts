import { untrack } from 'svelte';
import { type Arrangement, HEADING_HEIGHT, justify, lastWhere, rowAt, rowOf } from './justify.ts';
import type { Listing } from './listing.ts';

/** Browsers cut off taller elements, so beyond this one pixel of scrolling stands for several of the grid. */
const TALLEST = 8_000_000;
/** How far beyond the window's edges rows are drawn, in pixels. */
const OVERSCAN = 300;

type Source = () => { listing: Listing; rowHeight: number };

/** Which part of a grid is in view. It keeps to the same photo when the grid is resized, or photos arrive. */
export class Viewport {
  readonly #source: Source;
  element = $state.raw<HTMLElement>();
  width = $state(0);
  height = $state(0);
  /** How far down the grid the top of the view is. */
  offset = $state(0);

  readonly arrangement: Arrangement = $derived.by(() => {
    const { listing, rowHeight } = this.#source();
    const [aspects, sections] = this.width > 0 ? [listing.aspects, listing.sections] : [[], []];
    return justify(aspects, sections, this.width, rowHeight);
  });
  readonly scrollHeight = $derived(Math.min(this.arrangement.height, TALLEST));
  readonly #scale = $derived(
    this.arrangement.height > TALLEST ? (this.arrangement.height - this.height) / (TALLEST - this.height) : 1,
  );
  /** What to take from a place in the grid to get its place in the element. */
  readonly shift = $derived(Math.round(this.offset - this.offset / this.#scale));
  readonly #firstRow = $derived(rowAt(this.arrangement, this.offset - OVERSCAN));
  readonly #lastRow = $derived(rowAt(this.arrangement, this.offset + this.height + OVERSCAN));
  readonly rows = $derived(this.arrangement.rows.slice(this.#firstRow, this.#lastRow + 1));
  /** The photos that are drawn are those from `start` up to `end`. */
  readonly start = $derived(this.rows[0]?.start ?? 0);
  readonly end = $derived(this.rows.at(-1)?.end ?? 0);
  readonly headings = $derived.by(() => {
    const { headings } = this.arrangement;
    const [first, last] = [this.start, this.end - 1].map((index) => lastWhere(headings, ({ start }) => start <= index));
    return headings.slice(first, last! + 1).filter(({ start }) => start >= this.start);
  });

  constructor(source: Source) {
    this.#source = source;
    let before: { arrangement: Arrangement; ids: number[] } | undefined;
    $effect(() => {
      const [{ arrangement }, { ids }] = [this, source().listing];
      if (arrangement.rows.length === 0) return;
      untrack(() => before && this.#keepPlace(before, ids));
      before = { arrangement, ids };
    });
  }

  onscroll(): void {
    this.offset = this.element!.scrollTop * this.#scale;
  }

  scrollTo(offset: number): void {
    if (!this.element) return;
    this.element.scrollTop = offset / this.#scale;
    this.onscroll();
  }

  /** Scrolls no further than it takes to show this photo. */
  reveal(index: number): void {
    const row = this.arrangement.rows[rowOf(this.arrangement, index)];
    if (!row) return;
    const [least, most] = [row.top + row.height + HEADING_HEIGHT - this.height, row.top - HEADING_HEIGHT];
    this.scrollTo(Math.min(Math.max(this.offset, least), most));
  }

  #keepPlace(before: { arrangement: Arrangement; ids: number[] }, ids: number[]) {
    if (this.offset === 0) return;
    const was = before.arrangement.rows[rowAt(before.arrangement, this.offset)]!;
    const index = ids.indexOf(before.ids[was.start]!);
    if (index < 0) return;
    const row = this.arrangement.rows[rowOf(this.arrangement, index)]!;
    const offset = row.top + ((this.offset - was.top) * row.height) / was.height;
    // Setting it at all would stop a scroll that is under way.
    if (Math.abs(offset - this.offset) >= 1) this.scrollTo(offset);
  }
}
