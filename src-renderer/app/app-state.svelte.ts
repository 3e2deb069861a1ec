import { tick } from 'svelte';
import type { Session } from '../../src-main/shell/bridge.ts';
import type { Duplicates } from '../duplicates/find-duplicates.ts';
import type { Viewing } from '../viewer/viewing.svelte.ts';
import { Kept } from './kept.svelte.ts';
import { LibraryState } from './library.svelte.ts';
import { Navigation } from './navigation.svelte.ts';
import { Notices } from './notices.svelte.ts';
import { Overlays } from './overlays.svelte.ts';
import { Preferences } from './preferences.svelte.ts';

/** What every part of the window shares. */
export class AppState {
  readonly notices = new Notices();
  readonly overlays = new Overlays(this.notices);
  readonly library = new LibraryState();
  readonly kept = new Kept(this.library);
  readonly navigation = new Navigation();
  readonly preferences: Preferences;
  /** Only in the desktop app. */
  readonly session?: Session;
  /** What the viewer shows, while it is open. */
  viewing = $state.raw<Viewing>();
  /** The photos that the menu bar's commands act on, while a grid is shown. */
  grid?: { chosen: () => number[]; selectAll: () => void; focus: () => void };
  searchBox?: HTMLInputElement;
  /** The last comparison of photos, which takes a while. */
  duplicates?: Duplicates;

  constructor(session?: Session) {
    this.session = session;
    this.preferences = new Preferences(session?.layout);
  }

  async focusSearch(): Promise<void> {
    this.viewing = undefined;
    // The window is inert until the viewer has gone.
    await tick();
    this.searchBox?.focus();
    this.searchBox?.select();
  }
}
