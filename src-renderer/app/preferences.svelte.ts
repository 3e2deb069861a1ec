import type { Layout } from '../../src-main/shell/bridge.ts';
import { bridge } from '../engine.ts';

/** The height of a row of thumbnails, in pixels. */
export const ROW_HEIGHTS = [80, 110, 140, 180, 230, 300, 400];

const KEY = 'layout';

/** How the window is laid out. The shell keeps it, or else the browser. */
export class Preferences {
  /** An index of `ROW_HEIGHTS`. */
  size = $state(3);
  sidebar = $state(true);
  info = $state(true);

  constructor(kept = JSON.parse(localStorage.getItem(KEY) ?? '{}') as Layout) {
    Object.assign(this, kept);
    $effect(() => {
      const layout = { size: this.size, sidebar: this.sidebar, info: this.info };
      if (bridge) void bridge.keepLayout(layout);
      else localStorage.setItem(KEY, JSON.stringify(layout));
    });
  }

  get rowHeight(): number {
    return ROW_HEIGHTS[this.size] ?? ROW_HEIGHTS[3]!;
  }

  resize(steps: number): void {
    if (ROW_HEIGHTS[this.size + steps]) this.size += steps;
  }
}
