/* eslint-disable svelte/prefer-svelte-reactivity -- Sets are replaced whole: a signal for each of 100,000 photos would stall the window. */

/** The photos that are selected in a grid, and the one that the keyboard is on. */
export class Selection {
  readonly #listed: () => number[];
  #picked = $state.raw<ReadonlySet<number>>(new Set());
  /** The index is where to look first: the grid may have changed since, and may hold a photo twice. */
  #cursor = $state.raw({ id: 0, index: 0 });
  /** Where a run begins, and what was selected before it. */
  #anchor?: { id: number; before: ReadonlySet<number> };

  /** In the grid's order. A photo that has left the grid is not among them. */
  readonly ids = $derived.by(() => {
    const picked = this.#picked;
    return picked.size > 0 ? [...new Set(this.#listed().filter((id) => picked.has(id)))] : [];
  });
  /** An index of the grid. */
  readonly cursor = $derived.by(() => {
    const [listed, { id, index }] = [this.#listed(), this.#cursor];
    const found = listed[index] === id ? index : listed.indexOf(id);
    return found < 0 ? Math.min(index, listed.length - 1) : found;
  });

  constructor(listed: () => number[]) {
    this.#listed = listed;
  }

  has(id: number): boolean {
    return this.#picked.has(id);
  }

  /** What an action on this photo is meant for: the selection if the photo is part of it, or else the photo alone. */
  around(id: number): number[] {
    return this.has(id) ? this.ids : [id];
  }

  moveTo(index: number): void {
    this.#cursor = { id: this.#listed()[index]!, index };
    this.#anchor = undefined;
  }

  toggle(index: number): void {
    this.moveTo(index);
    const picked = new Set(this.#picked);
    if (!picked.delete(this.#cursor.id)) picked.add(this.#cursor.id);
    this.#picked = picked;
  }

  /** Selects the run from where the cursor was. Extending again changes that run, and keeps what else is selected. */
  extendTo(index: number): void {
    const listed = this.#listed();
    this.#anchor ??= { id: listed[this.cursor]!, before: this.#picked };
    const from = Math.max(0, listed.indexOf(this.#anchor.id));
    this.#picked = new Set([...this.#anchor.before, ...listed.slice(Math.min(from, index), Math.max(from, index) + 1)]);
    this.#cursor = { id: listed[index]!, index };
  }

  include(ids: number[]): void {
    this.#picked = new Set([...this.#picked, ...ids]);
    this.#anchor = undefined;
  }

  selectAll(): void {
    this.#picked = new Set(this.#listed());
    this.#anchor = undefined;
  }

  clear(): void {
    this.#picked = new Set();
    this.#anchor = undefined;
  }
}
