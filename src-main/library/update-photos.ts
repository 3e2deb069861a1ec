import { basename, dirname } from 'node:path';
import type { Encoder } from '../encoders/encoder.ts';
import type { Task } from '../system/progress.ts';
import type { Catalogue } from './catalogue.ts';
import type { Library } from './library.ts';
import { readPictures } from './read-pictures.ts';
import { type FoundFile, isUnreachable, type Scan, stampOf } from './scan.ts';

interface Photo extends FoundFile {
  id: number;
  pictureId: number | null;
  offline: number;
}

type ReadFile = FoundFile & { pictureId: number };

/**
 * Brings the photos in line with a scan, reading only the files that are new or have changed. A photo keeps its id by
 * its picture when its file moves, and otherwise by its path when its file is rewritten.
 */
export async function updatePhotos(library: Library, encoder: Encoder, scan: Scan, task: Task): Promise<void> {
  const { catalogue } = library;
  const photos = catalogue.all<Photo>`SELECT id, path, bytes, modified, picture_id AS pictureId, offline FROM photos`;
  const onDisk = new Map(scan.pictures.map((file) => [file.path, file]));
  const unsettled = new Map<string, Photo>();
  const settled = new Set<string>();
  catalogue.transaction(() => {
    for (const photo of photos) {
      const offline = Number(!onDisk.has(photo.path) && isUnreachable(photo.path, scan));
      if (offline !== photo.offline) catalogue.run`UPDATE photos SET offline = ${offline} WHERE id = ${photo.id}`;
      if (isCurrent(photo, onDisk.get(photo.path))) settled.add(photo.path);
      else unsettled.set(photo.path, { ...photo, offline });
    }
    for (const path of updateSkipped(catalogue, scan, onDisk)) settled.add(path);
  });

  const newestFirst = (a: FoundFile, b: FoundFile) => b.modified - a.modified || (a.path < b.path ? -1 : 1);
  const unread = scan.pictures.filter(({ path }) => !settled.has(path)).sort(newestFirst);
  const mayHaveMoved = new Set(unsettled.values().map(({ pictureId }) => pictureId));
  // Whose these are is known only when all have been read: names may have been swapped.
  const undecided: ReadFile[] = [];
  for await (const outcomes of readPictures(library, encoder, unread, task)) {
    catalogue.transaction(() => {
      for (const { file, ...outcome } of outcomes) {
        if ('reason' in outcome) {
          // A photo that was read before keeps its last good picture: the file may be halfway through a save.
          const stamp = outcome.lasting ? stampOf(file) : null;
          catalogue.run`INSERT OR REPLACE INTO skipped VALUES (${file.path}, ${outcome.reason}, ${stamp})`;
        } else if (unsettled.has(file.path) || mayHaveMoved.has(outcome.pictureId))
          undecided.push({ ...file, ...outcome });
        else savePhoto(catalogue, null, { ...file, ...outcome });
      }
    });
  }

  const owners = ownersOf(undecided, unsettled, onDisk, scan);
  catalogue.transaction(() => {
    const claimed = new Set(owners.values());
    const reread = new Set(undecided.map(({ path }) => path));
    for (const photo of unsettled.values()) {
      const isGone = reread.has(photo.path) || (!photo.offline && !onDisk.has(photo.path));
      if (isGone && !claimed.has(photo)) catalogue.run`DELETE FROM photos WHERE id = ${photo.id}`;
    }
    for (const [{ path }, photo] of owners) if (photo.path !== path) vacate(catalogue, photo);
    for (const file of undecided) savePhoto(catalogue, owners.get(file)?.id ?? null, file);
  });
}

const isCurrent = (photo: Photo, file?: FoundFile) =>
  photo.pictureId !== null && photo.bytes === file?.bytes && photo.modified === file.modified;

/** Starts the list of skipped files anew, and returns the paths on it that are not worth another try. */
function updateSkipped(catalogue: Catalogue, scan: Scan, onDisk: Map<string, FoundFile>): string[] {
  for (const { path, stamp } of catalogue.all<{
    path: string;
    stamp: string | null;
  }>`SELECT path, stamp FROM skipped`) {
    const file = onDisk.get(path);
    if (!file || stampOf(file) !== stamp) catalogue.run`DELETE FROM skipped WHERE path = ${path}`;
  }
  const broken = scan.broken.map((path) => [path, 'It is a link to a file that does not exist.'] as const);
  for (const [path, reason] of [...scan.unreachable, ...broken])
    catalogue.run`INSERT INTO skipped VALUES (${path}, ${reason}, NULL)`;
  return catalogue.column<string>`SELECT path FROM skipped`;
}

/** Which of the unsettled photos each file is, where it is one of them. */
function ownersOf(files: ReadFile[], unsettled: Map<string, Photo>, onDisk: Map<string, FoundFile>, scan: Scan) {
  const owners = new Map<ReadFile, Photo>();
  const reread = new Set(files.map(({ path }) => path));
  const free = new Set(unsettled.values().filter(({ path }) => reread.has(path) || !onDisk.has(path)));
  const byPicture = Map.groupBy(free, ({ pictureId }) => pictureId);
  // An offline photo may well be where it was. Only the same name in a folder never seen before means a new mount point.
  const isRemounted = (photo: Photo, { path }: ReadFile) =>
    basename(photo.path) === basename(path) && scan.newFolders.has(dirname(path));

  const rules: ((file: ReadFile) => (Photo | undefined)[] | undefined)[] = [
    (file) => byPicture.get(file.pictureId)?.filter(({ path }) => path === file.path),
    (file) => byPicture.get(file.pictureId)?.filter((photo) => !photo.offline || isRemounted(photo, file)),
    (file) => [unsettled.get(file.path)],
  ];
  for (const candidatesFor of rules) {
    for (const file of files) {
      const owner = owners.has(file) ? undefined : candidatesFor(file)?.find((photo) => photo && free.delete(photo));
      if (owner) owners.set(file, owner);
    }
  }
  return owners;
}

/** Frees a moving photo's path, for which another may be waiting. Caption files name photos by path, so they are read again. */
function vacate(catalogue: Catalogue, { id }: Photo) {
  catalogue.run`UPDATE photos SET path = id WHERE id = ${id}`;
  catalogue.run`UPDATE caption_files SET stamp = '' WHERE id IN (SELECT file_id FROM captions WHERE photo_id = ${id})`;
  catalogue.run`DELETE FROM captions WHERE photo_id = ${id} AND file_id IS NOT NULL`;
}

function savePhoto(catalogue: Catalogue, id: number | null, { path, bytes, modified, pictureId }: ReadFile) {
  catalogue.run`
    INSERT INTO photos (id, path, bytes, modified, picture_id) VALUES (${id}, ${path}, ${bytes}, ${modified}, ${pictureId})
    ON CONFLICT (id) DO UPDATE
    SET path = excluded.path, bytes = excluded.bytes, modified = excluded.modified, picture_id = excluded.picture_id, offline = 0`;
}
