import { basename, dirname } from 'node:path';
import { isRaw } from '../../media/pictures/formats.ts';
import type { PhotoRecord, StoredPhoto } from '../photo-records.ts';
import type { Scan } from '../scanning/scan.ts';

/** What a photo is known by wherever it goes: its picture, and for a RAW, which may have none of its own, its capture. */
export function marksOf({ pictureId, format, bytes, metadata: { camera, takenAt, subsecond } }: PhotoRecord): string[] {
  const picture = pictureId === null ? [] : [`${isRaw(format)} ${pictureId}`];
  return isRaw(format) && takenAt ? [...picture, [camera, takenAt, subsecond, bytes].join()] : picture;
}

/** A file is a photo's if they share a mark, and this too. */
interface Rule {
  shared: (item: PhotoRecord) => unknown;
  /** An offline photo may well be where it was. Only its name in a folder never seen before means a new mount point. */
  remounted?: boolean;
}

const nameOf = ({ path }: PhotoRecord) => basename(path);
const placeOf = (item: PhotoRecord) => [basename(dirname(item.path)), nameOf(item)];

const SURE: Rule[] = [
  { shared: ({ path }) => path },
  { shared: ({ inode }) => inode },
  { shared: placeOf, remounted: true },
];
const LIKELY: Rule[] = [{ shared: nameOf }, { shared: nameOf, remounted: true }, { shared: () => '' }];

type Claim = (file: PhotoRecord) => StoredPhoto | undefined;

/** Makes a function that takes, from the `free` photos, one that fits a file by the rule. */
function claimBy({ shared, remounted }: Rule, free: Set<StoredPhoto>, scan: Scan): Claim {
  const keysOf = (item: PhotoRecord) => marksOf(item).map((mark) => `${mark} ${String(shared(item))}`);
  const entries = [...free].flatMap((photo) =>
    remounted || !photo.offline ? keysOf(photo).map((key) => ({ key, photo })) : [],
  );
  const waiting = Map.groupBy(entries.reverse(), ({ key }) => key);
  return (file) => {
    if (remounted && !scan.newFolders.has(dirname(file.path))) return undefined;
    for (const queue of keysOf(file).map((key) => waiting.get(key) ?? [])) {
      for (let next; (next = queue.pop());) if (free.delete(next.photo)) return next.photo;
    }
  };
}

/** Makes a function that says which of these missing photos a file is, where no file read later could change that. */
export function sureOwners(missing: StoredPhoto[], scan: Scan): Claim {
  const free = new Set(missing);
  const claims = SURE.map((rule) => claimBy(rule, free, scan));
  return (file) => claims.reduce<StoredPhoto | undefined>((found, claim) => found ?? claim(file), undefined);
}

/**
 * Which of the photos each file is, where it is one of them. A photo is known by its marks when its file moves, and
 * otherwise by its path when its file is rewritten.
 */
export function ownersOf(files: PhotoRecord[], photos: StoredPhoto[], scan: Scan): Map<PhotoRecord, StoredPhoto> {
  const owners = new Map<PhotoRecord, StoredPhoto>();
  const free = new Set(photos);
  const byPath = new Map(photos.map((photo) => [photo.path, photo]));
  const rewritten: Claim = (file) =>
    [byPath.get(file.path)].find((photo) => photo && mayBeOneShot(photo, file) && free.delete(photo));
  for (const claim of [...[...SURE, ...LIKELY].map((rule) => claimBy(rule, free, scan)), rewritten]) {
    for (const file of files) {
      const owner = owners.has(file) ? undefined : claim(file);
      if (owner) owners.set(file, owner);
    }
  }
  return owners;
}

/** Cameras use their numbers again: another picture, taken at another time, is another photo. */
function mayBeOneShot(...both: PhotoRecord[]): boolean {
  return new Set(both.flatMap(({ metadata }) => metadata.takenAt?.slice(0, 19) ?? [])).size < 2;
}
