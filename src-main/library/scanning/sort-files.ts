import { basename } from 'node:path';
import { mayHoldCaptions } from '../../media/captions/caption-names.ts';
import { isNeverAPhoto, isPictureName, stemOf } from '../../media/file-kinds.ts';
import { sidecarFinder } from '../../media/metadata/sidecar-names.ts';
import type { FoundFile } from '../found-file.ts';
import type { Listing } from './listing.ts';

const SIDECAR = /\.(xmp|json)$/i;
export const LIGHTROOM_CATALOGUE = /\.lrcat$/i;

export const mayBeAPicture = (name: string): boolean =>
  isPictureName(name) || !(SIDECAR.test(name) || LIGHTROOM_CATALOGUE.test(name) || mayHoldCaptions(name));

export const isWorthALook = (name: string): boolean => !isNeverAPhoto(name);

/** Sorts one folder's files by what they may be. A placeholder is left out, unless it is a sidecar. */
export function sortFiles(files: FoundFile[], placeholders: Set<string>): Listing {
  const listing: Listing = { pictures: [], texts: [] };
  const byName = new Map(files.map((file) => [basename(file.path), file]));
  const names = [...byName.keys()];
  const [pictures, sidecars] = [names.filter(mayBeAPicture), names.filter((name) => SIDECAR.test(name))];
  const sidecarsOf = sidecars.length > 0 ? sidecarFinder(sidecars, pictures.filter(isPictureName)) : () => [];
  const claimed = new Set<FoundFile>();
  for (const name of pictures) {
    const file = byName.get(name)!;
    const sidecarFiles = (isPictureName(name) ? sidecarsOf(name) : []).map((sidecar) => byName.get(sidecar)!);
    if (!placeholders.has(file.path)) listing.pictures.push(sidecarFiles.length > 0 ? { ...file, sidecarFiles } : file);
    // `photo.json` may be Takeout's, or may hold a caption.
    for (const sidecar of sidecarFiles) if (stemOf(sidecar.path) !== stemOf(name)) claimed.add(sidecar);
  }
  for (const [name, file] of byName)
    if (mayHoldCaptions(name) && !claimed.has(file) && !placeholders.has(file.path)) listing.texts.push(file);
  return listing;
}
