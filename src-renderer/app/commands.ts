import type { MenuCommand } from '../../src-main/shell/bridge.ts';
import { exportPhotos } from '../actions/photo-actions.ts';
import { isTextField, onKeys } from '../controls/keys.ts';
import { addFolders } from '../folders/folder-actions.ts';
import type { AppState } from './app-state.svelte.ts';
import KeyList from './KeyList.svelte';
import { HOME, pageNamed } from './places.ts';

/** What the menu bar and the window's own keys can ask for. */
export function commandsOf(app: AppState): Record<MenuCommand, () => unknown> {
  const { navigation, preferences } = app;
  return {
    'add-folder': () => addFolders(app),
    export() {
      const chosen = app.viewing ? [app.viewing.photoId] : (app.grid?.chosen() ?? []);
      if (chosen.length > 0) exportPhotos(app, chosen);
      else app.notices.say('Select the photos to export first.');
    },
    settings: () => navigation.go(pageNamed('settings')),
    find: () => app.focusSearch(),
    'select-all': () => (isTextField(document.activeElement) ? document.activeElement.select() : app.grid?.selectAll()),
    back: () => navigation.back(),
    forward: () => navigation.forward(),
    'thumbnails-larger': () => preferences.resize(1),
    'thumbnails-smaller': () => preferences.resize(-1),
    'show-library': () => navigation.go(HOME),
    'show-describe': () => navigation.go({ view: 'describe' }),
    'show-case-study': () => navigation.go(pageNamed('case-study')),
  };
}

export function onWindowKey(app: AppState, event: KeyboardEvent): void {
  if (app.overlays.shown.length > 0) return;
  const commands = commandsOf(app);
  onKeys(event, { 'Mod+f': commands.find, 'Mod+k': commands.find, 'Mod+e': commands.export });
  if (isTextField(event.target)) return;
  onKeys(event, { '/': commands.find, '?': () => app.overlays.open(KeyList, {}) });
  if (app.viewing) return;
  const enterGrid = (event.target as Element).matches('body, main') ? app.grid?.focus : undefined;
  onKeys(event, {
    ArrowDown: enterGrid,
    ArrowRight: enterGrid,
    'Mod+a': app.grid?.selectAll,
    'Alt+ArrowLeft': commands.back,
    'Alt+ArrowRight': commands.forward,
    '+': commands['thumbnails-larger'],
    '=': commands['thumbnails-larger'],
    '-': commands['thumbnails-smaller'],
  });
}
