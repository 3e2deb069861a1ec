import { foldersAbove, type FoundFile } from '../found-file.ts';
import type { StoredPhoto } from '../photo-records.ts';
import { isUnreachable, type Scan } from '../scanning/scan.ts';

type Photo = Pick<StoredPhoto, 'path' | 'bytes' | 'offline'>;

/**
 * Makes a function that gives a photo's `offline` after a scan: 0 if it is there or was deleted, and 1 if its folder
 * cannot be reached. Where something else has taken its drive's place, it is a higher number, which that drive's photos
 * share until one of them is back.
 */
export function offlineStates(photos: Photo[], onDisk: Map<string, FoundFile>, scan: Scan): (photo: Photo) => number {
  const isThere = ({ path, bytes }: Photo) => onDisk.get(path)?.bytes === bytes;
  const driveOf = ({ path, offline }: Photo) =>
    offline > 1
      ? offline
      : scan.replaced.size > 0
        ? [...foldersAbove(path)].findLast((folder) => scan.replaced.has(folder))
        : undefined;
  const present = new Set(photos.filter(isThere).map(driveOf));
  const highest = photos.reduce((most, { offline }) => Math.max(most, offline), 1);
  const numbers = new Map([...scan.replaced].map((folder, index) => [folder, highest + 1 + index]));
  return (photo) => {
    if (onDisk.has(photo.path)) return 0;
    const drive = driveOf(photo);
    if (drive !== undefined && !present.has(drive)) return typeof drive === 'number' ? drive : numbers.get(drive)!;
    return Number(isUnreachable(photo.path, scan));
  };
}
