import { basename, dirname } from 'node:path';
import type { Catalogue } from './catalogue.ts';
import { listedRootsOf } from './folders.ts';
import { boundsBelow, isWithin } from './found-file.ts';
import type { Library } from './library.ts';

/** As much as a grid needs to lay out every one of these photos. `months` are runs of them, in order. */
export function layoutOf({ traits }: Library, photoIds: number[]) {
  const { picture, aspect, moment } = traits.current();
  const ids = photoIds.filter((id) => picture[id]);
  const months: { month: string; photos: number }[] = [];
  let [start, end] = [Infinity, -Infinity];
  for (const id of ids) {
    if (moment[id]! < start || moment[id]! >= end) {
      const date = new Date(moment[id]!);
      const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
      [start, end] = [Date.UTC(year, month), Date.UTC(year, month + 1)];
      months.push({ month: date.toISOString().slice(0, 7), photos: 0 });
    }
    months.at(-1)!.photos++;
  }
  /** An aspect is the width of a height of 1,000. */
  return { ids, aspects: ids.map((id) => aspect[id]!), months };
}

/** The folders with photos that lie directly within this one, or with none given, the library's outermost. */
export function foldersWithin(catalogue: Catalogue, parent?: string) {
  const [roots, childrenOf] = [
    listedRootsOf(catalogue),
    (folder: string) => foldersBelow(catalogue, folder).filter((path) => dirname(path) === folder),
  ];
  const paths = parent
    ? childrenOf(parent)
    : roots.filter((root) => !roots.some((other) => other !== root && isWithin(root, other)));
  return paths
    .map((path) => ({ path, name: basename(path) || path, photos: photosBelow(catalogue, path) }))
    .filter(({ photos }) => photos > 0 || !parent)
    .map((folder) => ({
      ...folder,
      hasFolders: childrenOf(folder.path).some((path) => photosBelow(catalogue, path) > 0),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

function foldersBelow(catalogue: Catalogue, folder: string): string[] {
  const [after, before] = boundsBelow(folder);
  return catalogue.column`SELECT path FROM seen_folders WHERE path > ${after} AND path < ${before}`;
}

function photosBelow(catalogue: Catalogue, folder: string): number {
  const [after, before] = boundsBelow(folder);
  return catalogue.value<number>`SELECT count(*) FROM photos WHERE path > ${after} AND path < ${before}`!;
}
