import { basename, dirname, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { withoutExtension } from '../../media/file-kinds.ts';
import { keywordList } from '../../media/metadata/merge-metadata.ts';
import type { Metadata } from '../../media/metadata/metadata.ts';
import { placeOf } from '../../media/metadata/places.ts';
import { FORMATS } from '../../media/pictures/formats.ts';
import type { Catalogue } from '../catalogue.ts';
import { rootsOf } from '../folders.ts';
import { foldersAbove } from '../found-file.ts';
import { ownWordsOf } from '../kept/own-words.ts';
import { captionsOfPhoto } from '../photo-queries.ts';
import { loadPhoto, metadataOf, type StoredPhoto } from '../photo-records.ts';
import { remember } from '../settings.ts';
import { packTraitPage } from '../trait-pages.ts';
import { folded } from '../words/tokens.ts';
import { indexWords } from '../words/word-index.ts';
import { addCaption } from './update-captions.ts';

/** Few enough that the engine goes on answering between them. */
const AT_ONCE = 200;

/** Works out again what search reads of each photo that has changed: its traits, captions, keywords and words. */
export async function refreshStale(catalogue: Catalogue, signal?: AbortSignal): Promise<void> {
  const roots = new Set(rootsOf(catalogue));
  const refreshSome = () => {
    const ids = catalogue.column<number>`SELECT photo_id FROM stale LIMIT ${AT_ONCE}`;
    if (ids.some((id) => catalogue.get`SELECT 1 FROM words WHERE rowid = ${id}`))
      remember(catalogue, 'placesInDoubt', true);
    for (const id of ids) refresh(catalogue, id, roots);
    return ids.length;
  };
  while (catalogue.transaction(refreshSome) === AT_ONCE) await setImmediate(undefined, { signal });
  while (packTraitPage(catalogue)) await setImmediate(undefined, { signal });
}

function refresh(catalogue: Catalogue, id: number, roots: Set<string>) {
  catalogue.run`DELETE FROM stale WHERE photo_id = ${id}`;
  catalogue.run`DELETE FROM words WHERE rowid = ${id}`;
  catalogue.run`DELETE FROM traits WHERE photo_id = ${id}`;
  catalogue.run`DELETE FROM keywords WHERE photo_id = ${id}`;
  catalogue.run`DELETE FROM captions WHERE photo_id = ${id} AND file_id ISNULL`;
  const photo = loadPhoto(catalogue, id);
  if (!photo) return;

  const metadata = metadataOf(photo);
  const own = ownWordsOf(catalogue, [id]);
  for (const text of captionsToAdd(captionsOfPhoto(catalogue, id), own.captions, metadata))
    addCaption(catalogue, id, text, null);
  const keywords = [...keywordList(metadata), ...own.keywords];
  for (const text of keywords) catalogue.run`INSERT OR IGNORE INTO keywords VALUES (${id}, ${text})`;
  // A place that was written may be a street, or in another language.
  const places = [metadata.place, metadata.gps && placeOf(metadata.gps)].filter((place) => place !== undefined);
  for (const place of places.flatMap((names) => names.split(',')))
    catalogue.run`INSERT OR IGNORE INTO places VALUES (${folded(place)}, ${place.trim()})`;
  saveTraits(catalogue, photo, metadata);
  indexWords(catalogue, id, {
    caption: captionsOfPhoto(catalogue, id),
    keyword: [...keywords, ...(metadata.keywords ?? []).map((levels) => levels.join(' '))],
    place: places,
    name: [basename(photo.path), inWords(withoutExtension(basename(photo.path)))],
    folder: [folderNames(photo.path, roots)].flatMap((names) => [names, inWords(names)]),
    camera: [metadata.camera ?? ''],
    lens: [metadata.lens ?? ''],
  });
}

/** Captions that have been merged into a sidecar come back as lines of its description, and are not added twice. */
function captionsToAdd(fromFiles: string[], own: string[], { description = '', title = '' }: Metadata): Set<string> {
  const known = new Set([...fromFiles, ...own].flatMap((text) => text.split('\n')));
  const rest = description
    .split('\n')
    .filter((line) => !known.has(line))
    .join('\n')
    .trim();
  return new Set([...own, rest, title].filter(Boolean)).difference(new Set(fromFiles));
}

function saveTraits(catalogue: Catalogue, photo: StoredPhoto, { takenAt, subsecond, rating, iso, gps }: Metadata) {
  const moment = takenAt ? Date.parse(`${takenAt.slice(0, 19)}Z`) + 1000 * (subsecond ?? 0) : photo.modified;
  catalogue.run`
    INSERT INTO traits SELECT
      ${photo.id}, id, ${photo.twinId ?? 0}, ${Math.round(moment)},
      ${takenAt ? 1 : 0}, 1000 * width / height, ${FORMATS.indexOf(photo.format)}, ${Math.round(rating ?? 0)},
      ${Math.round(iso ?? 0)}, ${Math.sign(gps?.lat ?? 0)}
    FROM pictures WHERE id = ${photo.pictureId}`;
}

/** From the library's folder down. Those above it, such as the user's name, say nothing of a photo. */
function folderNames(path: string, roots: Set<string>): string {
  const root = [...foldersAbove(path)].findLast((folder) => roots.has(folder)) ?? dirname(path);
  return relative(dirname(root), dirname(path)).replaceAll(sep, ' ');
}

/** `AnnasWedding` is two words. */
const inWords = (name: string) => name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
