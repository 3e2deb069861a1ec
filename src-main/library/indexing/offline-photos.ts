// A photo's `offline` is 0 if it is there or was deleted, and 1 if its folder cannot be reached. Where something else has
// taken its drive's place, it is a higher number, which that drive's photos share until one of them is back.
import { basename } from 'node:path';
import type { Catalogue } from '../catalogue.ts';
import type { StoredPhoto } from '../photo-records.ts';
import { isUnreachable, replacedFolderOf, type Scan } from '../scanning/scan.ts';

type Photo = Pick<StoredPhoto, 'path' | 'offline'>;

/** A drive that may be away: its number, or else the folder that it was at. */
type Drive = number | string | undefined;

export const driveOf = ({ path, offline }: Photo, scan: Scan): Drive =>
  offline > 1 ? offline : replacedFolderOf(path, scan);

/** What the unchecked folders show of their photos. */
export interface RollCall {
  /** The ids of those that were offline and have a file again, and of those that have none. */
  back: number[];
  missing: number[];
  /** The drives of those whose files still have their size. */
  drives: Set<Drive>;
}

/** Marks what is offline, and gives the ids of the photos that are missing though their folders can be reached. */
export function markOffline(catalogue: Catalogue, scan: Scan, { back, missing, drives }: RollCall): number[] {
  const present = drives.union(unchangedDrives(catalogue, scan));
  const numbers = newNumbers(catalogue, scan);
  function offlineOf(photo: Photo): number {
    const drive = driveOf(photo, scan);
    if (drive !== undefined && !present.has(drive)) return typeof drive === 'number' ? drive : numbers.get(drive)!;
    return Number(isUnreachable(photo.path, scan));
  }

  for (const id of back) catalogue.run`UPDATE photos SET offline = 0 WHERE id = ${id}`;
  const leftBehind = [...present].flatMap((drive) => (typeof drive === 'number' ? recall(catalogue, drive) : []));
  return (leftBehind.length > 0 ? [...new Set([...missing, ...leftBehind])] : missing).filter((id) => {
    const photo = catalogue.get<Photo>`SELECT path, offline FROM photos WHERE id = ${id}`!;
    const offline = offlineOf(photo);
    if (offline !== photo.offline) catalogue.run`UPDATE photos SET offline = ${offline} WHERE id = ${id}`;
    return offline === 0;
  });
}

/** The replaced folders within which some photos are just as they were. */
function unchangedDrives(catalogue: Catalogue, scan: Scan): Set<Drive> {
  const hasPhotos = (folder: string) => catalogue.get`
    SELECT 1 FROM photos WHERE folder_id = (SELECT id FROM photo_folders WHERE path = ${folder}) AND NOT offline`;
  const drives = new Set<Drive>();
  for (const folder of scan.folders.keys()) {
    const drive = replacedFolderOf(folder, scan);
    if (drive && !scan.changed.has(folder) && hasPhotos(folder)) drives.add(drive);
  }
  return drives;
}

function newNumbers(catalogue: Catalogue, { replaced }: Scan): Map<string, number> {
  if (replaced.size === 0) return new Map();
  const highest = catalogue.value<number | null>`SELECT max(offline) FROM photos WHERE offline` ?? 1;
  return new Map(Array.from(replaced, (folder, index) => [folder, highest + 1 + index]));
}

/** The photos that have not come back with their drive. Their folders may look as they did while it was away. */
function recall(catalogue: Catalogue, drive: number): number[] {
  catalogue.run`
    UPDATE photo_folders SET digest = NULL WHERE id IN (SELECT folder_id FROM photos WHERE offline AND offline = ${drive})`;
  return catalogue.json`SELECT json_group_array(id) FROM photos WHERE offline AND offline = ${drive}`;
}

/** The ids of the offline photos that have one of these names. No file of another name is taken for one. */
export function offlineNamesakes(catalogue: Catalogue, names: Iterable<string>): number[] {
  if (!catalogue.get`SELECT 1 FROM photos WHERE offline`) return [];
  const ids: number[] = [];
  for (const name of names) {
    const photos = catalogue.all<Pick<StoredPhoto, 'id' | 'path'>>`
      SELECT id, path FROM photos WHERE offline AND file_name = ${name.slice(name.lastIndexOf('\\') + 1)}`;
    for (const { id, path } of photos) if (basename(path) === name) ids.push(id);
  }
  return ids;
}
