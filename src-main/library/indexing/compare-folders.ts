import { setImmediate } from 'node:timers/promises';
import type { Catalogue } from '../catalogue.ts';
import { stampOf } from '../found-file.ts';
import type { StoredPhoto } from '../photo-records.ts';
import { markUnchecked, uncheckedFolders } from '../scanning/checked-folders.ts';
import { wholeStampOf } from '../scanning/listing.ts';
import { driveOf, markOffline, type RollCall } from './offline-photos.ts';
import type { Indexing } from './read-files.ts';
import { lastingSkips, renewSkipped } from './skipped-files.ts';
import type { UnreadFiles } from './unread-files.ts';

type Listed = Pick<
  StoredPhoto,
  'id' | 'path' | 'bytes' | 'modified' | 'changed' | 'sidecarStamp' | 'pictureId' | 'offline'
>;

const photosIn = (catalogue: Catalogue, folder: string) => catalogue.all<Listed>`
  SELECT id, path, bytes, modified, changed, sidecar_stamp AS sidecarStamp, picture_id AS pictureId, offline
  FROM photos WHERE folder_id = (SELECT id FROM photo_folders WHERE path = ${folder})`;

/**
 * Compares the folders that have changed with their photos, one at a time. It marks what is offline, adds the files that
 * fit no photo to `unread`, and gives the ids of the photos whose files have changed, or are gone.
 */
export async function compareFolders({ library: { catalogue }, scan, task }: Indexing, unread: UnreadFiles) {
  const rollCall: RollCall = { back: [], missing: [], drives: new Set() };
  const changed: number[] = [];

  function compare(folder: string) {
    const onDisk = new Map(scan.listingOf(folder).pictures.map((file) => [file.path, file]));
    const settled = lastingSkips(catalogue, scan, folder, onDisk);
    for (const photo of photosIn(catalogue, folder)) {
      const file = onDisk.get(photo.path);
      if (!file) {
        rollCall.missing.push(photo.id);
        continue;
      }
      if (photo.offline) rollCall.back.push(photo.id);
      if (file.bytes === photo.bytes) rollCall.drives.add(driveOf(photo, scan));
      if (photo.pictureId !== null && stampOf(photo) + photo.sidecarStamp === wholeStampOf(file))
        settled.add(file.path);
      else changed.push(photo.id);
    }
    for (const file of onDisk.values()) if (!settled.has(file.path)) unread.add(file);
  }

  catalogue.transaction(() => {
    markUnchecked(catalogue, scan);
    renewSkipped(catalogue, scan);
  });
  for (const folder of uncheckedFolders(catalogue, scan)) {
    catalogue.transaction(() => compare(folder));
    await setImmediate(undefined, { signal: task.signal });
  }
  return { changed, gone: catalogue.transaction(() => markOffline(catalogue, scan, rollCall)) };
}
