import { basename, dirname } from 'node:path';
import { isRaw } from '../../media/pictures/formats.ts';
import type { PhotoRecord, StoredPhoto } from '../photo-records.ts';
import type { Scan } from '../scanning/scan.ts';

/** What a photo is known by wherever it goes: its picture, and for a RAW, which may have none of its own, its capture. */
export function marksOf({ pictureId, format, bytes, metadata: { camera, takenAt, subsecond } }: PhotoRecord): string[] {
  const picture = pictureId === null ? [] : [`${isRaw(format)} ${pictureId}`];
  return isRaw(format) && takenAt ? [...picture, [camera, takenAt, subsecond, bytes].join()] : picture;
}

/**
 * Which of the photos each file is, where it is one of them. A photo is known by its marks when its file moves, and
 * otherwise by its path when its file is rewritten.
 */
export function ownersOf(files: PhotoRecord[], photos: StoredPhoto[], scan: Scan): Map<PhotoRecord, StoredPhoto> {
  const owners = new Map<PhotoRecord, StoredPhoto>();
  const free = new Set(photos);
  const claim = (file: PhotoRecord, photo?: StoredPhoto) => photo && free.delete(photo) && owners.set(file, photo);

  function matchBy(also: (item: PhotoRecord) => unknown, offlineToo?: (file: PhotoRecord) => boolean) {
    const keysOf = (item: PhotoRecord) => marksOf(item).map((mark) => `${mark} ${String(also(item))}`);
    const entries = [...free].flatMap((photo) =>
      !photo.offline || offlineToo ? keysOf(photo).map((key) => ({ key, photo })) : [],
    );
    const waiting = Map.groupBy(entries.reverse(), ({ key }) => key);
    for (const file of files.filter(offlineToo ?? (() => true))) {
      for (const queue of keysOf(file).map((key) => waiting.get(key)))
        while (!owners.has(file) && queue?.length) claim(file, queue.pop()!.photo);
    }
  }

  const nameOf = ({ path }: PhotoRecord) => basename(path);
  matchBy(({ path }) => path);
  matchBy(({ inode }) => inode);
  matchBy(nameOf);
  // An offline photo may well be where it was. Only the same name in a folder never seen before means a new mount point.
  const isInNewFolder = ({ path }: PhotoRecord) => scan.newFolders.has(dirname(path));
  matchBy((item) => [basename(dirname(item.path)), nameOf(item)], isInNewFolder);
  matchBy(nameOf, isInNewFolder);
  matchBy(() => '');

  const byPath = new Map(photos.map((photo) => [photo.path, photo]));
  for (const file of files) {
    const photo = byPath.get(file.path);
    if (photo && !owners.has(file) && mayBeOneShot(photo, file)) claim(file, photo);
  }
  return owners;
}

/** Cameras use their numbers again: another picture, taken at another time, is another photo. */
function mayBeOneShot(...both: PhotoRecord[]): boolean {
  return new Set(both.flatMap(({ metadata }) => metadata.takenAt?.slice(0, 19) ?? [])).size < 2;
}
