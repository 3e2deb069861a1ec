import { basename } from 'node:path';
import { PHOTO_GONE, UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';

/** Enough to know a photo again after its row has gone, or in another library. */
export interface Whereabouts {
  path: string;
  fingerprint: string | null;
  mark: string;
}

/** The row on which the user's words and collections hang for this photo. It is made if need be. */
export function keep(catalogue: Catalogue, photoId: number): number {
  const id =
    catalogue.value<number>`SELECT id FROM kept_photos WHERE photo_id = ${photoId}` ??
    catalogue.value<number>`
      INSERT INTO kept_photos (photo_id, path, fingerprint, mark)
      SELECT photos.id, path, fingerprint, coalesce(metadata ->> 'takenAt', bytes)
      FROM photos LEFT JOIN pictures ON pictures.id = picture_id WHERE photos.id = ${photoId} RETURNING id`;
  if (id === undefined) throw new UserError(PHOTO_GONE);
  return id;
}

/** Notes where the kept photos are now, and looks for those that have been lost. */
export function findKeptPhotos(catalogue: Catalogue): void {
  catalogue.transaction(() => {
    catalogue.run`
      UPDATE kept_photos SET (path, fingerprint, mark) = (photos.path, pictures.fingerprint, coalesce(metadata ->> 'takenAt', bytes))
      FROM photos JOIN pictures ON pictures.id = picture_id
      WHERE photos.id = photo_id AND (kept_photos.path, kept_photos.fingerprint) IS NOT (photos.path, pictures.fingerprint)`;
    const lost = catalogue.all<Whereabouts & { id: number }>`
      SELECT id, path, fingerprint, mark FROM kept_photos WHERE photo_id ISNULL`;
    for (const { id, ...whereabouts } of lost) {
      const photoId = lookFor(catalogue, whereabouts);
      if (photoId !== undefined) catalogue.run`UPDATE kept_photos SET photo_id = ${photoId} WHERE id = ${id}`;
    }
  });
}

/** The same picture, as near its old place as can be, or else a file in that place with the same mark. */
export function lookFor(catalogue: Catalogue, { path, fingerprint, mark }: Whereabouts): number | undefined {
  const copies = catalogue.all<{ id: number; path: string }>`
    SELECT photos.id, path FROM pictures JOIN photos ON picture_id = pictures.id
    WHERE fingerprint = ${fingerprint} ORDER BY raw, offline, photos.id`;
  const copy =
    copies.find((photo) => photo.path === path) ??
    copies.find((photo) => basename(photo.path) === basename(path)) ??
    copies[0];
  return (
    copy?.id ??
    catalogue.value`SELECT id FROM photos WHERE path = ${path} AND coalesce(metadata ->> 'takenAt', '' || bytes) = ${mark}`
  );
}

/** Forgets the photos of which the user no longer keeps anything. */
export function dropUnkept(catalogue: Catalogue): void {
  catalogue.run`
    DELETE FROM kept_photos
    WHERE id NOT IN (SELECT kept_id FROM own_words) AND id NOT IN (SELECT kept_id FROM collected)`;
}
