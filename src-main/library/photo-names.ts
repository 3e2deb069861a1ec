import { posix, relative } from 'node:path';
import { comparableName, withoutExtension } from '../media/file-kinds.ts';

export interface NamedPhoto {
  id: number;
  path: string;
}

/**
 * Looks photos up by the names that a caption file in `folder` gives them. The closest kind of match wins: the path
 * from that folder as written, then in any letter case, then the end of a path, such as a bare file name. A name with
 * no extension means every photo with that stem in one folder. Where a name fits photos in several folders, the
 * answer is `ambiguous`: cameras reuse their numbers, and a guess would caption the wrong photo.
 */
export function photoFinder(folder: string, photos: NamedPhoto[]): (name: string) => number[] | 'ambiguous' {
  const entries = photos.map(({ id, path }) => {
    const written = relative(folder, path);
    return { id, written, path: comparableName(written) };
  });
  const byStem = Map.groupBy(entries, ({ path }) => withoutExtension(posix.basename(path)));
  const byPath = Map.groupBy(entries, ({ path }) => path);
  const root = `${comparableName(folder)}/`;

  return (name) => {
    const normal = posix.normalize(comparableName(name));
    const wanted = normal.startsWith(root) ? normal.slice(root.length) : normal;
    const base = posix.basename(wanted);
    const candidates =
      byPath.get(wanted) ?? new Set([base, withoutExtension(base)].flatMap((stem) => byStem.get(stem) ?? []));
    const endsAlike = (path: string) => `/${path}`.endsWith(`/${wanted}`);
    const tests: ((entry: (typeof entries)[number]) => boolean)[] = [
      ({ written }) => written === name,
      ({ path }) => path === wanted,
      ({ path }) => withoutExtension(path) === wanted,
      ({ path }) => endsAlike(path),
      ({ path }) => endsAlike(withoutExtension(path)),
      // A path from where the folder used to be, or from its parent: it must still name this folder on the way.
      ({ path }) => `/${wanted}`.endsWith(`/${posix.basename(root)}/${path}`),
    ];
    const found = tests.map((test) => [...candidates].filter(test)).find((matches) => matches.length > 0) ?? [];
    return new Set(found.map(({ path }) => posix.dirname(path))).size > 1 ? 'ambiguous' : found.map(({ id }) => id);
  };
}
