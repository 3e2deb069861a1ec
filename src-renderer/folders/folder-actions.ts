import type { AppState } from '../app/app-state.svelte.ts';
import { HOME } from '../app/places.ts';
import { bridge, engine } from '../engine.ts';
import { fileName } from '../wording.ts';
import FolderPicker from './FolderPicker.svelte';

/** A browser has no dialog that gives a path, so there the engine lists the folders. */
export async function chooseFolder({ overlays, notices }: AppState, title: string, use: (folder: string) => unknown) {
  if (!bridge)
    return overlays.open(FolderPicker, { title, onchoose: (path: string) => void notices.attempt(() => use(path)) });
  const folder = await bridge.chooseDestination();
  if (folder) await use(folder);
}

/** With no paths given, it asks for some. */
export async function addFolders(app: AppState, paths?: string[]): Promise<void> {
  const folders = paths ?? (await bridge?.chooseFolders());
  if (!folders) await chooseFolder(app, 'Choose a folder of photos', (folder) => app.library.index([folder]));
  else if (folders.length > 0) await app.library.index(folders);
}

export function removeFolder({ overlays, library, navigation }: AppState, path: string): void {
  overlays.ask({
    title: `Remove “${fileName(path)}” from the library?`,
    explanation: 'Its photos stay on your disk, untouched. Adding it again means reading them again.',
    action: 'Remove',
    async onanswer() {
      await library.change(engine.jobs.remove.$post({ json: { folders: [path] } }));
      if (navigation.isAt({ view: 'folder', path })) navigation.replace(HOME);
    },
  });
}
