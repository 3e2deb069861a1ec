import { z } from 'zod';
import { UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';
import { addKept, nameSchema } from './collections.ts';
import { dropUnkept, findKeptPhotos, keep, lookFor, type Whereabouts } from './kept-photos.ts';
import { addOwnWords, ownWordsSchema } from './own-words.ts';
import { listSavedSearches, tryToSaveSearch } from './saved-searches.ts';

const VERSION = 1;

const backupSchema = z.object({
  hashlightBackup: z.literal(VERSION),
  photos: ownWordsSchema
    .extend({ id: z.int(), path: z.string(), fingerprint: z.string().nullable(), mark: z.string() })
    .array(),
  collections: z.object({ name: nameSchema, photos: z.int().array() }).array(),
  searches: z.object({ name: nameSchema, text: z.string(), literal: z.string().array().default([]) }).array(),
});

/** All that the user typed or collected. Its ids mean something only within it. */
export type Backup = z.infer<typeof backupSchema>;

export function backUp(catalogue: Catalogue): Backup {
  findKeptPhotos(catalogue);
  const wordsOf = (id: number, kind: string) =>
    catalogue.column<string>`SELECT text FROM own_words WHERE kept_id = ${id} AND kind = ${kind} ORDER BY rowid`;
  const photos = catalogue.all<Whereabouts & { id: number }>`
    SELECT id, path, fingerprint, mark FROM kept_photos ORDER BY id`;
  const collections = catalogue.all<{ id: number; name: string }>`SELECT id, name FROM collections ORDER BY name`;
  return {
    hashlightBackup: VERSION,
    photos: photos.map((photo) => ({
      ...photo,
      captions: wordsOf(photo.id, 'caption'),
      keywords: wordsOf(photo.id, 'keyword'),
    })),
    collections: collections.map(({ id, name }) => ({
      name,
      photos: catalogue.column<number>`SELECT kept_id FROM collected WHERE collection_id = ${id} ORDER BY rowid`,
    })),
    searches: listSavedSearches(catalogue),
  };
}

/** Adds a backup to what the library has, and takes nothing away. Photos that are not there yet are waited for. */
export function restore(catalogue: Catalogue, json: string) {
  const { photos, collections, searches } = parseBackup(json);
  return catalogue.transaction(() => {
    const keptIds = new Map<number, number>();
    let missing = 0;
    for (const { id, captions, keywords, ...whereabouts } of photos) {
      const photoId = lookFor(catalogue, whereabouts);
      if (photoId === undefined) missing++;
      keptIds.set(id, photoId === undefined ? keepLost(catalogue, whereabouts) : keep(catalogue, photoId));
      addOwnWords(catalogue, keptIds.get(id)!, { captions, keywords });
    }
    for (const { name, photos: ids } of collections) {
      const members = ids.flatMap((id) => keptIds.get(id) ?? []);
      addKept(catalogue, name, members);
    }
    for (const { name, ...search } of searches) {
      for (let copy = 1; !tryToSaveSearch(catalogue, { name: copy > 1 ? `${name} (${copy})` : name, ...search });)
        copy++;
    }
    dropUnkept(catalogue);
    return { photos: photos.length, missing, collections: collections.length, searches: searches.length };
  });
}

const keepLost = (catalogue: Catalogue, { path, fingerprint, mark }: Whereabouts) =>
  catalogue.value<number>`
    SELECT id FROM kept_photos WHERE path = ${path} AND fingerprint IS ${fingerprint} AND photo_id ISNULL` ??
  catalogue.value<number>`
    INSERT INTO kept_photos (path, fingerprint, mark) VALUES (${path}, ${fingerprint}, ${mark}) RETURNING id`!;

function parseBackup(json: string): Backup {
  let parsed: { hashlightBackup?: number } | null = null;
  try {
    parsed = JSON.parse(json) as { hashlightBackup?: number } | null;
    return backupSchema.parse(parsed);
  } catch {
    const isNewer = (parsed?.hashlightBackup ?? 0) > VERSION;
    throw new UserError(
      isNewer
        ? 'That backup is from a newer Hashlight. Update Hashlight.'
        : 'That is not a whole backup from Hashlight.',
    );
  }
}
