import type { Encoder } from '../encoders/encoder.ts';
import type { Task } from '../system/progress.ts';
import type { Catalogue } from './catalogue.ts';
import type { Library } from './library.ts';
import { type Outcome, readPictures } from './read-pictures.ts';
import { type FoundFile, isUnreachable, type Scan, stampOf } from './scan.ts';

interface Photo extends FoundFile {
  id: number;
  pictureId: number | null;
  offline: number;
}

/** Brings the photos in line with a scan, reading only the files that are new or have changed. */
export async function updatePhotos(library: Library, encoder: Encoder, scan: Scan, task: Task): Promise<void> {
  const { catalogue } = library;
  const photos = catalogue.all<Photo>`SELECT id, path, bytes, modified, picture_id AS pictureId, offline FROM photos`;
  const onDisk = new Map(scan.pictures.map((file) => [file.path, file]));
  const missing = photos.filter(({ path }) => !onDisk.has(path));

  const settled = catalogue.transaction(() => {
    for (const { id, path, offline } of photos) {
      const isOffline = Number(!onDisk.has(path) && isUnreachable(path, scan));
      if (isOffline !== offline) catalogue.run`UPDATE photos SET offline = ${isOffline} WHERE id = ${id}`;
    }
    return new Set([
      ...photos.filter((photo) => isCurrent(photo, onDisk.get(photo.path))).map(({ path }) => path),
      ...updateSkipped(catalogue, scan, onDisk),
    ]);
  });

  const newestFirst = (a: FoundFile, b: FoundFile) => b.modified - a.modified || (a.path < b.path ? -1 : 1);
  const unread = scan.pictures.filter(({ path }) => !settled.has(path)).sort(newestFirst);
  const mayHaveMoved = Map.groupBy(missing, ({ pictureId }) => pictureId);
  for await (const outcomes of readPictures(library, encoder, unread, task)) {
    catalogue.transaction(() => outcomes.forEach((outcome) => record(catalogue, outcome, mayHaveMoved)));
  }

  // Only now is it known that these did not move.
  catalogue.transaction(() => {
    for (const { id } of [...mayHaveMoved.values()].flat()) {
      catalogue.run`DELETE FROM photos WHERE id = ${id} AND NOT offline`;
    }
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
  for (const [path, reason] of scan.unreachable) catalogue.run`INSERT INTO skipped VALUES (${path}, ${reason}, NULL)`;
  return catalogue.column<string>`SELECT path FROM skipped`;
}

/** A photo keeps its id when its file is rewritten (by its path) and when its file moves (by its picture). */
function record(catalogue: Catalogue, outcome: Outcome, mayHaveMoved: Map<number | null, Photo[]>) {
  const { path, bytes, modified } = outcome.file;
  if ('reason' in outcome) {
    const stamp = outcome.lasting ? stampOf(outcome.file) : null;
    catalogue.run`INSERT OR REPLACE INTO skipped VALUES (${path}, ${outcome.reason}, ${stamp})`;
    // A photo that was read before keeps its id and its last good picture: the file may be halfway through a save.
    return;
  }
  const isKnown = catalogue.value`SELECT id FROM photos WHERE path = ${path}` !== undefined;
  const moved = isKnown ? undefined : mayHaveMoved.get(outcome.pictureId)?.shift();
  if (moved) {
    catalogue.run`UPDATE photos SET path = ${path}, offline = 0 WHERE id = ${moved.id}`;
    // Caption files name a photo by where it is, so they are matched to it again.
    catalogue.run`
      UPDATE caption_files SET stamp = '' WHERE id IN (SELECT file_id FROM captions WHERE photo_id = ${moved.id})`;
    catalogue.run`DELETE FROM captions WHERE photo_id = ${moved.id} AND file_id IS NOT NULL`;
  }
  catalogue.run`
    INSERT INTO photos (path, bytes, modified, picture_id) VALUES (${path}, ${bytes}, ${modified}, ${outcome.pictureId})
    ON CONFLICT (path) DO UPDATE
    SET bytes = excluded.bytes, modified = excluded.modified, picture_id = excluded.picture_id`;
}
