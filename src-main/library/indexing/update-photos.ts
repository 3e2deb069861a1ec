import { basename, dirname } from 'node:path';
import { isRawName, stemOf } from '../../media/file-kinds.ts';
import type { Catalogue } from '../catalogue.ts';
import { type FoundFile, stampOf } from '../found-file.ts';
import { loadPhoto, type PhotoRecord, savePhoto, type StoredPhoto } from '../photo-records.ts';
import type { Scan } from '../scanning/scan.ts';
import { offlineStates } from './offline-photos.ts';
import { marksOf, ownersOf, sureOwners } from './photo-owners.ts';
import { type FileToRead, type Indexing, readFiles, wholeStampOf } from './read-files.ts';
import { renewSkipped } from './skipped-files.ts';

type Listed = Pick<
  StoredPhoto,
  'id' | 'path' | 'bytes' | 'modified' | 'changed' | 'sidecarStamp' | 'pictureId' | 'offline'
>;

/** Brings the photos in line with a scan, reading only the files that are new or have changed. */
export async function updatePhotos(indexing: Indexing): Promise<void> {
  const { library, scan } = indexing;
  const { catalogue } = library;
  const onDisk = new Map(scan.pictures.map((file) => [file.path, file]));
  const { unsettled, unread } = catalogue.transaction(() => compare(catalogue, scan, onDisk));
  const marks = new Set(unsettled.values().flatMap(marksOf));
  const movedOwner = sureOwners(
    [...unsettled.values()].filter(({ path }) => !onDisk.has(path)),
    scan,
  );
  // Whose these are is known only when all have been read: names may have been swapped.
  const undecided: PhotoRecord[] = [];

  await readFiles(indexing, plan(unread, unsettled), (file) => {
    const here = unsettled.get(file.path);
    const owner = here
      ? [here].find((photo) => marksOf(photo).some((mark) => marksOf(file).includes(mark)))
      : movedOwner(file);
    if (!owner && (here || marksOf(file).some((mark) => marks.has(mark)))) return void undecided.push(file);
    if (owner) unsettled.delete(owner.path);
    if (owner && owner !== here) vacate(catalogue, owner);
    savePhoto(catalogue, owner?.id ?? null, file);
  });

  const reread = new Set(undecided.map(({ path }) => path));
  const displaced = [...unsettled.values()].filter(({ path }) => reread.has(path) || !onDisk.has(path));
  catalogue.transaction(() => settle(catalogue, undecided, displaced, scan));
}

/** Marks what is offline, and finds the photos that no longer fit their files, and the files that fit no photo. */
function compare(catalogue: Catalogue, scan: Scan, onDisk: Map<string, FoundFile>) {
  const settled = renewSkipped(catalogue, scan, (path) => onDisk.get(path) && wholeStampOf(onDisk.get(path)!, scan));
  const unsettled: Listed[] = [];
  const photos = catalogue.all<Listed>`
    SELECT id, path, bytes, modified, changed, sidecar_stamp AS sidecarStamp, picture_id AS pictureId, offline FROM photos`;
  const offlineOf = offlineStates(photos, onDisk, scan);
  for (const photo of photos) {
    const [file, offline] = [onDisk.get(photo.path), offlineOf(photo)];
    if (offline !== photo.offline) catalogue.run`UPDATE photos SET offline = ${offline} WHERE id = ${photo.id}`;
    const isCurrent =
      file && photo.pictureId !== null && stampOf(photo) + photo.sidecarStamp === wholeStampOf(file, scan);
    if (isCurrent) settled.add(photo.path);
    else unsettled.push({ ...photo, offline });
  }
  const unread = scan.pictures.filter(({ path }) => !settled.has(path));
  const inQuestion = unsettled.filter(({ offline }) => !offline || unread.length > 0);
  return { unread, unsettled: new Map(inQuestion.map(({ id, path }) => [path, loadPhoto(catalogue, id)!])) };
}

/** Newest first. A file whose name, inode, size and times are those of a photo is that photo's, and is not opened. */
function plan(unread: FoundFile[], unsettled: Map<string, StoredPhoto>): FileToRead[] {
  if (unread.length === 0) return [];
  const identityOf = (file: FoundFile) => `${basename(file.path)} ${file.inode} ${stampOf(file)}`;
  const withOwnPicture = unsettled.values().filter(({ pictureId, borrowed }) => pictureId !== null && !borrowed);
  const byIdentity = new Map(withOwnPicture.map((photo) => [identityOf(photo), photo]));
  const developed = new Set(unread.filter(({ path }) => !isRawName(path)).flatMap(neighbourhoodsOf));
  return unread
    .sort((a, b) => b.modified - a.modified || (a.path < b.path ? -1 : 1))
    .map((file) => {
      const same = byIdentity.get(identityOf(file));
      return {
        file,
        known: same && { format: same.format, metadata: same.metadata, pictureId: same.pictureId },
        oldSidecars: (same ?? unsettled.get(file.path))?.sidecars,
        mayHaveTwin: neighbourhoodsOf(file).some((key) => developed.has(key)),
      };
    });
}

/** Cameras use their numbers again, so a twin is expected only in a folder close by, or from the same day. */
const neighbourhoodsOf = ({ path, modified }: FoundFile) =>
  [dirname(path), dirname(dirname(path)), Math.round(modified / 864e5)].map((near) => `${near} ${stemOf(path)}`);

function settle(catalogue: Catalogue, files: PhotoRecord[], displaced: StoredPhoto[], scan: Scan) {
  const owners = ownersOf(files, displaced, scan);
  const claimed = new Set(owners.values());
  for (const photo of displaced) {
    if (!photo.offline && !claimed.has(photo)) catalogue.run`DELETE FROM photos WHERE id = ${photo.id}`;
  }
  for (const [{ path }, photo] of owners) if (photo.path !== path) vacate(catalogue, photo);
  for (const file of files) savePhoto(catalogue, owners.get(file)?.id ?? null, file);
}

/** Frees a moving photo's path, for which another may be waiting. Caption files name photos by path, so they are read again. */
function vacate(catalogue: Catalogue, { id }: StoredPhoto) {
  catalogue.run`UPDATE photos SET path = id WHERE id = ${id}`;
  catalogue.run`UPDATE caption_files SET stamp = '' WHERE id IN (SELECT file_id FROM captions WHERE photo_id = ${id})`;
  catalogue.run`DELETE FROM captions WHERE photo_id = ${id} AND file_id IS NOT NULL`;
}
