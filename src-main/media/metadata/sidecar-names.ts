import { comparableName, withoutExtension } from '../file-kinds.ts';
import { takeoutFinder } from './takeout-names.ts';

/**
 * Given the bare names in one folder, finds a photo's sidecars, weakest first: Google Takeout's JSON, `photo.xmp`,
 * `photo.jpg.xmp`.
 */
export function sidecarFinder(sidecarNames: string[], photoNames: string[]): (photoName: string) => string[] {
  if (!sidecarNames.length) return () => [];
  const photos = new Set(photoNames.map(comparableName));
  const byName = Map.groupBy(sidecarNames.toSorted(), comparableName);
  const takeoutNameOf = takeoutFinder([...byName.keys()], photos);

  /** Where names differ only in case or Unicode form, the one that is spelled like the photo is its own. */
  function xmpOf(base: string): string[] {
    const all = byName.get(`${comparableName(base)}.xmp`) ?? [];
    const exact = all.filter((name) => withoutExtension(name) === base);
    return exact.length ? exact : all;
  }

  return (photoName) => {
    const stem = withoutExtension(photoName);
    const takeout = byName.get(takeoutNameOf(comparableName(photoName)) ?? '') ?? [];
    // `a.jpg.xmp` belongs to `a.jpg`, if there is one, and not to `a.jpg.png`.
    const shared = photos.has(comparableName(stem)) ? [] : xmpOf(stem);
    return [...new Set([...takeout, ...shared, ...xmpOf(photoName)])];
  };
}
