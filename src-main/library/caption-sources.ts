import { hash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { readCaptionLines } from '../media/captions/caption-text.ts';
import { comparableName, stemOf, withoutExtension } from '../media/file-kinds.ts';
import { foldersAbove, type FoundFile, isWithin, stampOf } from './found-file.ts';
import { type NamedPhoto, photoFinder } from './photo-names.ts';
import { type Captions, tableCaptions } from './table-captions.ts';

export interface CaptionSource {
  file: FoundFile;
  path: string;
  isBesidePhoto: boolean;
  /** Changes when the file does, or when the photos that it could name do. */
  stamp: string;
  read: () => Promise<Captions>;
}

/** Photos by their folders, in the order of their paths. */
export interface PhotoLists {
  /** Those directly in a folder. */
  within: (folder: string) => NamedPhoto[];
  below: (folder: string) => NamedPhoto[];
  /** Changes when the photos below do. */
  versionBelow: (folder: string) => string;
}

/** How the stamp of a file starts that may be a table. */
export const TABLE = 'table:';

/**
 * Makes a function that gives a text file's source. `photo.txt` or `photo.jpg.txt` beside a photo holds its captions. Any
 * other may be a table, which only reading tells: one that is not gives no captions and no warning.
 */
export function sourceFinder(photos: PhotoLists, roots: string[]): (file: FoundFile) => CaptionSource {
  const digestBelow = remembered((folder) => hash('sha1', photos.versionBelow(folder), 'base64'));
  const finderIn = remembered((folder) => photoFinder(folder, photos.below(folder)));
  const isRoot = new Set(roots);
  let last: { folder: string; byStem: Map<string, NamedPhoto[]> } | undefined;

  function photosBeside(path: string): NamedPhoto[] {
    const folder = dirname(path);
    if (last?.folder !== folder)
      last = { folder, byStem: Map.groupBy(photos.within(folder), ({ path }) => stemOf(path)) };
    return photosCalled(stemOf(path), last.byStem);
  }

  return (file) => {
    const { path } = file;
    const beside = /\.txt$/i.test(path) ? photosBeside(path) : [];
    if (beside.length > 0) {
      return {
        file,
        path,
        isBesidePhoto: true,
        stamp: `${stampOf(file)}:${digestOf(beside)}`,
        read: () => readSidecar(path, beside),
      };
    }
    const above = [...foldersAbove(path)];
    const folders = above.slice(0, Math.max(1, above.findLastIndex((folder) => isRoot.has(folder)) + 1));
    return {
      file,
      path,
      isBesidePhoto: false,
      stamp: `${TABLE}${stampOf(file)}:${folders.length}:${digestBelow(folders.at(-1)!)}`,
      read: () => tableCaptions(path, folders, (folder, name) => finderIn(folder)(name)),
    };
  };
}

/** A source for each of these files, where the photos are in no library. */
export function captionSources(photos: NamedPhoto[], files: FoundFile[], roots: string[]): CaptionSource[] {
  const byFolder = Map.groupBy(photos, ({ path }) => dirname(path));
  const below = (folder: string) => [...byFolder].flatMap(([path, group]) => (isWithin(path, folder) ? group : []));
  const lists: PhotoLists = {
    within: (folder) => byFolder.get(folder) ?? [],
    below,
    versionBelow: (folder) => digestOf(below(folder)),
  };
  return files.toSorted(byPath).map(sourceFinder(lists, roots));
}

function remembered<T>(make: (folder: string) => T): (folder: string) => T {
  const made = new Map<string, T>();
  return (folder) => made.get(folder) ?? made.set(folder, make(folder)).get(folder)!;
}

const byPath = (a: FoundFile, b: FoundFile) => (a.path < b.path ? -1 : 1);

const digestOf = (photos: NamedPhoto[]) =>
  hash('sha1', photos.map(({ id, path }) => `${id}:${path}`).join('\0'), 'base64');

/** The photos of one folder that have this name, with their extension or without. */
function photosCalled(name: string, byStem: Map<string, NamedPhoto[]>): NamedPhoto[] {
  const inFull = byStem.get(withoutExtension(name))?.filter(({ path }) => comparableName(basename(path)) === name);
  return [...new Set([...(byStem.get(name) ?? []), ...(inFull ?? [])])];
}

async function readSidecar(path: string, photos: NamedPhoto[]): Promise<Captions> {
  const lines = await readCaptionLines(path);
  return { captions: photos.flatMap(({ id }) => lines.map((text) => ({ photoId: id, text }))), warning: null };
}
