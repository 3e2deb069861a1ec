import type { AppState } from '../app/app-state.svelte.ts';
import { answer, bridge, engine } from '../engine.ts';

/** A file that is in the library is described as that photo, so that its keywords can be accepted. */
export async function describeFile({ navigation }: AppState, file: File): Promise<void> {
  const path = bridge?.pathOf(file);
  const [found] = path ? await answer(engine.photos.at.$post({ json: { paths: [path] } })) : [];
  navigation.go({ view: 'describe', subject: found && 'id' in found ? { photoId: found.id } : { file } });
}
