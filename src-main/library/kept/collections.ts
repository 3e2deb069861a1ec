import { z } from 'zod';
import { UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';
import { pairOf } from '../photo-queries.ts';
import { dropUnkept, keep } from './kept-photos.ts';

/** Of a collection or a saved search. */
export const nameSchema = z
  .string()
  .trim()
  .normalize()
  .min(1, 'A name cannot be empty.')
  .max(200, 'A name can be at most 200 characters long.');

/** `missing` are photos that have left the library. They return to the collection if they come back. */
export const listCollections = (catalogue: Catalogue) =>
  catalogue.all<{ name: string; photos: number; missing: number }>`
    SELECT name, count(DISTINCT photo_id) AS photos, count(kept_id) - count(photo_id) AS missing
    FROM collections LEFT JOIN collected ON collection_id = collections.id LEFT JOIN kept_photos ON kept_photos.id = kept_id
    GROUP BY collections.id ORDER BY name`;

/** In the order in which they were added. */
export const photosOfCollection = (catalogue: Catalogue, name: string): number[] =>
  catalogue.column`
    SELECT photo_id FROM collected JOIN kept_photos ON id = kept_id
    WHERE collection_id = ${idOf(catalogue, name)} AND photo_id NOTNULL GROUP BY photo_id ORDER BY min(collected.rowid)`;

export const collectionsOfPhoto = (catalogue: Catalogue, photoId: number): string[] =>
  catalogue.column`
    SELECT DISTINCT name FROM kept_photos JOIN collected ON kept_id = kept_photos.id
    JOIN collections ON collections.id = collection_id 
    WHERE photo_id IN (SELECT value FROM json_each(${JSON.stringify(pairOf(catalogue, photoId))})) ORDER BY name`;

/** The collection is made if there is none of that name. */
export function addKept(catalogue: Catalogue, name: string, keptIds: number[]): void {
  catalogue.run`INSERT OR IGNORE INTO collections (name) VALUES (${name})`;
  const id = idOf(catalogue, name);
  for (const keptId of keptIds) catalogue.run`INSERT OR IGNORE INTO collected VALUES (${id}, ${keptId})`;
}

export function addToCollection(catalogue: Catalogue, name: string, photoIds: number[]): void {
  catalogue.transaction(() =>
    addKept(
      catalogue,
      name,
      photoIds.map((photoId) => keep(catalogue, photoId)),
    ),
  );
}

export function removeFromCollection(catalogue: Catalogue, name: string, photoIds: number[]): void {
  catalogue.run`
    DELETE FROM collected WHERE collection_id = ${idOf(catalogue, name)} AND kept_id IN
      (SELECT id FROM kept_photos WHERE photo_id IN (SELECT value FROM json_each(${JSON.stringify(photoIds.flatMap((id) => pairOf(catalogue, id)))})))`;
  dropUnkept(catalogue);
}

export function renameCollection(catalogue: Catalogue, name: string, newName: string): void {
  const id = idOf(catalogue, name);
  if (catalogue.get`SELECT 1 FROM collections WHERE name = ${newName} AND id != ${id}`)
    throw new UserError(`There is already a collection named "${newName}".`);
  catalogue.run`UPDATE collections SET name = ${newName} WHERE id = ${id}`;
}

export function deleteCollection(catalogue: Catalogue, name: string): void {
  catalogue.run`DELETE FROM collections WHERE id = ${idOf(catalogue, name)}`;
  dropUnkept(catalogue);
}

function idOf(catalogue: Catalogue, name: string): number {
  const id = catalogue.value<number>`SELECT id FROM collections WHERE name = ${name}`;
  if (id === undefined) throw new UserError(`There is no collection named "${name}".`);
  return id;
}
