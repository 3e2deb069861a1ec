import BookImage from '@lucide/svelte/icons/book-image';
import CircleMinus from '@lucide/svelte/icons/circle-minus';
import ClipboardCopy from '@lucide/svelte/icons/clipboard-copy';
import Copy from '@lucide/svelte/icons/copy';
import Download from '@lucide/svelte/icons/download';
import Eraser from '@lucide/svelte/icons/eraser';
import ExternalLink from '@lucide/svelte/icons/external-link';
import FolderOpen from '@lucide/svelte/icons/folder-open';
import ScanSearch from '@lucide/svelte/icons/scan-search';
import ScanText from '@lucide/svelte/icons/scan-text';
import Tag from '@lucide/svelte/icons/tag';
import ThumbsDown from '@lucide/svelte/icons/thumbs-down';
import ThumbsUp from '@lucide/svelte/icons/thumbs-up';
import type { AppState } from '../app/app-state.svelte.ts';
import type { Action, Actions } from '../controls/menu.ts';
import { answer, bridge, engine } from '../engine.ts';
import { counted } from '../wording.ts';
import CollectDialog from './CollectDialog.svelte';
import { copyPicture } from './copy-picture.ts';
import ExportDialog from './ExportDialog.svelte';

/** The most examples that the engine takes in one search. */
const MOST_EXAMPLES = 100;

const examplesOf = (photoIds: number[]) => photoIds.map((photoId) => ({ photoId }));

export const collect = ({ overlays }: AppState, photoIds: number[]) => overlays.open(CollectDialog, { photoIds });

export const exportPhotos = ({ overlays }: AppState, photoIds: number[]) => overlays.open(ExportDialog, { photoIds });

export const findSimilar = ({ navigation }: AppState, photoIds: number[]) =>
  navigation.go({ view: 'search', text: '', like: examplesOf(photoIds.slice(0, MOST_EXAMPLES)) });

export const describePhoto = ({ navigation }: AppState, photoId: number) =>
  navigation.go({ view: 'describe', subject: { photoId } });

export const keywordsIn = (typed: string): string[] =>
  typed
    .split(/[,;\n]/)
    .map((keyword) => keyword.trim())
    .filter(Boolean);

const KEYWORD_CHANGES = {
  add: { action: 'Add', title: 'Add keywords to', done: 'Added keywords to' },
  remove: { action: 'Remove', title: 'Remove keywords from', done: 'Removed keywords from' },
};

export function changeKeywords({ overlays, library, notices }: AppState, how: 'add' | 'remove', photoIds: number[]) {
  const [{ action, title, done }, photos] = [KEYWORD_CHANGES[how], counted(photoIds.length, 'photo')];
  overlays.ask({
    title: `${title} ${photos}`,
    field: { label: 'Keywords', placeholder: 'Keywords, with commas between them' },
    action,
    async onanswer(typed: string) {
      await library.change(engine.words.$post({ json: { photoIds, [how]: { keywords: keywordsIn(typed) } } }));
      notices.say(`${done} ${photos}.`);
    },
  });
}

export function dragOut({ notices }: AppState, event: DragEvent, photoIds: number[]): void {
  event.preventDefault();
  void notices.attempt(() => bridge?.dragOut(photoIds));
}

async function copy({ notices }: AppState, photoId: number) {
  await copyPicture(photoId);
  notices.say('Copied the picture.');
}

async function copyPaths({ notices }: AppState, photoIds: number[]) {
  const photos = await answer(engine.photos.$post({ json: { photoIds } }));
  await navigator.clipboard.writeText(photos.map(({ path }) => path).join('\n'));
  notices.say(`Copied ${counted(photos.length, 'path')}.`);
}

async function removeFromCollection({ library, notices }: AppState, json: { name: string; photoIds: number[] }) {
  await library.change(engine.collections.remove.$post({ json }));
  notices.say(`Took ${counted(json.photoIds.length, 'photo')} out of “${json.name}”.`, {
    label: 'Undo',
    run: () => library.change(engine.collections.add.$post({ json })),
  });
}

/** Steers the present search towards these photos, or away from them. */
function refinements({ navigation }: AppState, photoIds: number[]): Action[] {
  const { place } = navigation;
  if (place.view !== 'search' || photoIds.length > MOST_EXAMPLES) return [];
  const others = (side: 'like' | 'unlike') =>
    (place[side] ?? []).filter((example) => !('photoId' in example && photoIds.includes(example.photoId)));
  const steer = (side: 'like' | 'unlike') => () =>
    navigation.go({
      ...place,
      like: others('like'),
      unlike: others('unlike'),
      [side]: [...others(side), ...examplesOf(photoIds)],
    });
  return [
    { label: 'Favour in this search', icon: ThumbsUp, run: steer('like') },
    { label: 'Avoid in this search', icon: ThumbsDown, run: steer('unlike') },
  ];
}

/** All that can be done with these photos, for a menu. */
export function photoActions(app: AppState, photoIds: number[]): Actions {
  const { place } = app.navigation;
  const only = photoIds.length === 1 ? photoIds[0] : undefined;
  const onDesktop = only !== undefined && bridge && { only, bridge };
  return [
    [
      { label: only ? 'More like this' : 'More like these', icon: ScanSearch, run: () => findSimilar(app, photoIds) },
      only !== undefined && { label: 'Describe', icon: ScanText, run: () => describePhoto(app, only) },
      ...refinements(app, photoIds),
    ],
    [
      { label: 'Add to a collection…', icon: BookImage, run: () => collect(app, photoIds) },
      place.view === 'collection' && {
        label: 'Take out of this collection',
        icon: CircleMinus,
        run: () => removeFromCollection(app, { name: place.name, photoIds }),
      },
      { label: 'Add keywords…', icon: Tag, run: () => changeKeywords(app, 'add', photoIds) },
      { label: 'Remove keywords…', icon: Eraser, run: () => changeKeywords(app, 'remove', photoIds) },
      { label: 'Export…', icon: Download, run: () => exportPhotos(app, photoIds) },
    ],
    [
      onDesktop && {
        label: 'Show in folder',
        icon: FolderOpen,
        run: () => onDesktop.bridge.showInFolder(onDesktop.only),
      },
      onDesktop && {
        label: 'Open in editor',
        icon: ExternalLink,
        run: () => onDesktop.bridge.openInEditor(onDesktop.only),
      },
      only !== undefined && { label: 'Copy picture', icon: Copy, run: () => copy(app, only) },
      { label: only ? 'Copy path' : 'Copy paths', icon: ClipboardCopy, run: () => copyPaths(app, photoIds) },
    ],
  ];
}

/** The keys that do the same in the grid and in the viewer. */
export const photoKeys = (app: AppState, photoIds: number[]) => ({
  m: () => findSimilar(app, photoIds),
  d: () => describePhoto(app, photoIds[0]!),
  b: () => collect(app, photoIds),
  'Mod+e': () => exportPhotos(app, photoIds),
  'Mod+c': getSelection()?.toString()
    ? undefined
    : () => app.notices.attempt(() => (photoIds.length === 1 ? copy(app, photoIds[0]!) : copyPaths(app, photoIds))),
});
