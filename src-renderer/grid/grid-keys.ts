import { photoBelow } from './justify.ts';
import type { Selection } from './selection.svelte.ts';
import type { Viewport } from './viewport.svelte.ts';

/** The keys that move through a grid. With Shift, each selects what it passes. */
export function movingKeys(viewport: Viewport, selection: Selection): Record<string, () => void> {
  const { arrangement, rows } = viewport;
  const [{ cursor }, last] = [selection, arrangement.lefts.length - 1];
  const page = Math.max(1, Math.floor(viewport.height / (rows[0]?.height ?? Infinity)));
  const below = (steps: number) => photoBelow(arrangement, cursor, steps);
  const targets = {
    ArrowLeft: Math.max(0, cursor - 1),
    ArrowRight: Math.min(last, cursor + 1),
    ArrowUp: below(-1),
    ArrowDown: below(1),
    PageUp: below(-page),
    PageDown: below(page),
    Home: 0,
    End: last,
  };
  return Object.fromEntries(
    Object.entries(targets).flatMap(([key, index]) => [
      [key, () => (selection.moveTo(index), viewport.reveal(index))],
      [`Shift+${key}`, () => (selection.extendTo(index), viewport.reveal(index))],
    ]),
  );
}
