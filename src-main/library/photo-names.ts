import { join, posix, sep } from 'node:path';
import { comparableName, withoutExtension } from '../media/file-kinds.ts';

export interface NamedPhoto {
  id: number;
  path: string;
}

export type Found = number[] | 'ambiguous';

interface Entry {
  id: number;
  /** From the finder's folder: as it is spelt, and as it is compared. */
  written: string;
  path: string;
}

/**
 * Looks up the photos below `folder` by the names that a file there gives them. The closest kind of match wins: the path
 * from that folder as written, then in any letter case, then the end of a path, such as a bare file name. A name with
 * no extension means every photo with that stem in one folder. Where a name fits photos in several folders, the
 * answer is `ambiguous`: cameras reuse their numbers, and a guess would caption the wrong photo.
 */
export function photoFinder(folder: string, photos: NamedPhoto[]): (name: string) => Found {
  const prefix = join(folder, sep);
  const entries = photos.map(({ id, path }) => {
    const written = path.slice(prefix.length);
    return { id, written, path: comparableName(written) };
  });
  const byPath = lazyIndex(entries, (path) => [path]);
  const byStem = lazyIndex(entries, (path) => [withoutExtension(path)]);
  const byEnding = lazyIndex(entries, endings);
  const byStemEnding = lazyIndex(entries, (path) => endings(withoutExtension(path)));
  const root = `${comparableName(folder)}/`;
  const ownName = `/${posix.basename(root)}/`;

  return (name) => {
    const normal = posix.normalize(comparableName(name));
    const wanted = normal.startsWith(root) ? normal.slice(root.length) : normal;
    // A path from where the folder used to be, or from its parent: it must still name this folder on the way.
    const moved = () => endings(wanted).find((ending) => `/${wanted}`.endsWith(ownName + ending) && byPath(ending));
    const found = byPath(wanted) ?? byStem(wanted) ?? byEnding(wanted) ?? byStemEnding(wanted) ?? byPath(moved()) ?? [];
    if (found.some(({ path }) => posix.dirname(path) !== posix.dirname(found[0]!.path))) return 'ambiguous';
    const exact = found.find(({ written }) => written === name);
    return exact ? [exact.id] : found.map(({ id }) => id);
  };
}

/** Of `a/b/c.jpg`: `b/c.jpg` and `c.jpg`. */
const endings = (path: string) =>
  path.includes('/') ? Array.from(path.matchAll(/\//g), ({ index }) => path.slice(index + 1)) : [];

/** Most tables name all their photos in one way, and so need one index. */
function lazyIndex(entries: Entry[], keysOf: (path: string) => string[]): (key?: string) => Entry[] | undefined {
  let index: Map<string, Entry[]> | undefined;
  function build() {
    const built = new Map<string, Entry[]>();
    for (const entry of entries) {
      for (const key of keysOf(entry.path)) {
        if (built.has(key)) built.get(key)!.push(entry);
        else built.set(key, [entry]);
      }
    }
    return built;
  }
  return (key) => (key ? (index ??= build()).get(key) : undefined);
}
