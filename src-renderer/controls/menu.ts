import type { Icon } from './icon.ts';

export interface Action {
  label: string;
  icon?: Icon;
  run: () => unknown;
}

/** Groups of actions, with a line between them. What is false is left out. */
export type Actions = (Action | false | undefined)[][];

/** Where a menu opens: at the pointer after a right click, and else under what was pressed. */
export function anchorOf(event: Event): DOMRect {
  if (event instanceof MouseEvent && event.button === 2) return new DOMRect(event.clientX, event.clientY);
  return (event.currentTarget as Element).getBoundingClientRect();
}
