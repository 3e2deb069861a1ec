import { hash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { readCaptionLines } from '../media/captions/caption-text.ts';
import { comparableName, stemOf, withoutExtension } from '../media/file-kinds.ts';
import { foldersAbove, type FoundFile, stampOf } from './found-file.ts';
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

/**
 * A source for each text file of a scan. `photo.txt` or `photo.jpg.txt` beside a photo holds its captions. Any other
 * may be a table, which only reading tells: one that is not gives no captions and no warning.
 */
export function captionSources(photos: NamedPhoto[], files: FoundFile[], roots: string[]): CaptionSource[] {
  if (files.length === 0) return [];
  const byFolder = Map.groupBy(photos, ({ path }) => dirname(path));
  const photosBelow = photosBelowFolders(byFolder);
  const digestBelow = remembered((folder) => digestOf(photosBelow(folder)));
  const finderIn = remembered((folder) => photoFinder(folder, photosBelow(folder)));
  const stemsIn = remembered((folder) => Map.groupBy(byFolder.get(folder) ?? [], ({ path }) => stemOf(path)));
  const isRoot = new Set(roots);

  function source(file: FoundFile): CaptionSource {
    const { path } = file;
    const beside = /\.txt$/i.test(path) ? photosCalled(stemOf(path), stemsIn(dirname(path))) : [];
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
      stamp: `${stampOf(file)}:${folders.length}:${digestBelow(folders.at(-1)!)}`,
      read: () => tableCaptions(path, folders, (folder, name) => finderIn(folder)(name)),
    };
  }
  return files.map(source).sort((a, b) => (a.path < b.path ? -1 : 1));
}

function photosBelowFolders(byFolder: Map<string, NamedPhoto[]>): (folder: string) => NamedPhoto[] {
  const groups = remembered((): NamedPhoto[][] => []);
  for (const [folder, photos] of byFolder)
    for (const above of [folder, ...foldersAbove(folder)]) groups(above).push(photos);
  return (folder) => groups(folder).flat();
}

function remembered<T>(make: (folder: string) => T): (folder: string) => T {
  const made = new Map<string, T>();
  return (folder) => made.get(folder) ?? made.set(folder, make(folder)).get(folder)!;
}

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
