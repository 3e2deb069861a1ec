import { basename } from 'node:path';
import type { Catalogue } from '../catalogue.ts';
import { type FoundFile, stampOf } from '../found-file.ts';
import { loadPhoto, type PhotoRecord, savePhoto, type StoredPhoto } from '../photo-records.ts';
import type { Scan } from '../scanning/scan.ts';
import { compareFolders } from './compare-folders.ts';
import { offlineNamesakes } from './offline-photos.ts';
import { marksOf, ownersOf, sureOwners } from './photo-owners.ts';
import { type FileToRead, type Indexing, readFiles } from './read-files.ts';
import { UnreadFiles } from './unread-files.ts';

/** Brings the photos in line with a scan, reading only the files that are new or have changed. */
export async function updatePhotos(indexing: Indexing): Promise<void> {
  const { library, scan } = indexing;
  const { catalogue } = library;
  using unread = new UnreadFiles();
  const { changed, gone } = await compareFolders(indexing, unread);
  const load = (ids: number[]) => ids.sort((a, b) => a - b).map((id) => loadPhoto(catalogue, id)!);
  const missing = new Set(load([...gone, ...offlineNamesakes(catalogue, unread.names())]));
  const unsettled = new Map([...load(changed), ...missing].map((photo) => [photo.path, photo]));
  const marks = new Set(unsettled.values().flatMap(marksOf));
  const movedOwner = sureOwners([...missing], scan);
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
  const displaced = [...unsettled.values()].filter((photo) => reread.has(photo.path) || missing.has(photo));
  catalogue.transaction(() => settle(catalogue, undecided, displaced, scan));
}

/** Newest first. A file whose name, inode, size and times are those of a photo is that photo's, and is not opened. */
function plan(unread: UnreadFiles, unsettled: Map<string, StoredPhoto>) {
  const identityOf = (file: FoundFile) => `${basename(file.path)} ${file.inode} ${stampOf(file)}`;
  const withOwnPicture = unsettled.values().filter(({ pictureId, borrowed }) => pictureId !== null && !borrowed);
  const byIdentity = new Map(withOwnPicture.map((photo) => [identityOf(photo), photo]));
  const toRead = (file: FoundFile): FileToRead => {
    const same = byIdentity.get(identityOf(file));
    return {
      file,
      known: same && { format: same.format, metadata: same.metadata, pictureId: same.pictureId },
      oldSidecars: (same ?? unsettled.get(file.path))?.sidecars,
      mayHaveTwin: unread.mayHoldTwinOf(file),
    };
  };
  return { length: unread.length, [Symbol.iterator]: () => unread.newestFirst().map(toRead) };
}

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
