import Pencil from '@lucide/svelte/icons/pencil';
import Trash from '@lucide/svelte/icons/trash';
import type { SavedSearch } from '../../src-main/library/kept/saved-searches.ts';
import type { AppState } from '../app/app-state.svelte.ts';
import { HOME } from '../app/places.ts';
import type { Actions } from '../controls/menu.ts';
import { engine } from '../engine.ts';

export function collectionActions({ overlays, library, navigation }: AppState, name: string): Actions {
  const isOpen = () => navigation.isAt({ view: 'collection', name });
  const rename = () =>
    overlays.ask({
      title: 'Rename the collection',
      field: { label: 'Name', value: name },
      action: 'Rename',
      async onanswer(newName: string) {
        const request = engine.collections.rename.$post({ json: { name, newName } });
        await library.change(request.then(() => isOpen() && navigation.replace({ view: 'collection', name: newName })));
      },
    });
  const remove = () =>
    overlays.ask({
      title: `Delete the collection “${name}”?`,
      explanation: 'Its photos stay in the library, and on your disk.',
      action: 'Delete',
      onanswer: () =>
        library.change(engine.collections.$delete({ json: { name } }).then(() => isOpen() && navigation.replace(HOME))),
    });
  return [
    [
      { label: 'Rename…', icon: Pencil, run: rename },
      { label: 'Delete…', icon: Trash, run: remove },
    ],
  ];
}

export function savedSearchActions({ library, notices }: AppState, json: SavedSearch): Actions {
  async function run() {
    await library.change(engine.searches.$delete({ json }));
    const undo = () => library.change(engine.searches.$post({ json }));
    notices.say(`Deleted the saved search “${json.name}”.`, { label: 'Undo', run: undo });
  }
  return [[{ label: 'Delete', icon: Trash, run }]];
}

export function saveSearch({ overlays, library }: AppState, text: string, literal?: string[]): void {
  overlays.ask({
    title: 'Save this search',
    explanation: 'It goes in the sidebar, and finds new photos as they arrive.',
    field: { label: 'Name', value: text },
    action: 'Save',
    onanswer: (name: string) => library.change(engine.searches.$post({ json: { name, text, literal } })),
  });
}
