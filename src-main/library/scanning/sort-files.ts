import { basename } from 'node:path';
import { mayHoldCaptions } from '../../media/captions/caption-names.ts';
import { isNeverAPhoto, isPictureName, stemOf } from '../../media/file-kinds.ts';
import { sidecarFinder } from '../../media/metadata/sidecar-names.ts';
import type { FoundFile } from '../found-file.ts';
import type { Scan } from './scan.ts';

const SIDECAR = /\.(xmp|json)$/i;
const LIGHTROOM_CATALOGUE = /\.lrcat$/i;

const mayBeAPicture = (name: string) =>
  isPictureName(name) || !(SIDECAR.test(name) || LIGHTROOM_CATALOGUE.test(name) || mayHoldCaptions(name));

export const isWorthALook = (name: string): boolean => !isNeverAPhoto(name);

/** Puts one folder's files into the scan's lists. */
export function sortFiles(files: FoundFile[], scan: Scan): void {
  const byName = new Map(files.map((file) => [basename(file.path), file]));
  const names = [...byName.keys()];
  const [pictures, sidecars] = [names.filter(mayBeAPicture), names.filter((name) => SIDECAR.test(name))];
  const sidecarsOf = sidecars.length > 0 ? sidecarFinder(sidecars, pictures.filter(isPictureName)) : () => [];
  const claimed = new Set<FoundFile>();
  for (const name of pictures) {
    const [file, own] = [
      byName.get(name)!,
      (isPictureName(name) ? sidecarsOf(name) : []).map((sidecar) => byName.get(sidecar)!),
    ];
    if (!scan.placeholders.has(file.path)) scan.pictures.push(file);
    if (own.length > 0) scan.sidecars.set(file.path, own);
    // `photo.json` may be Takeout's, or may hold a caption.
    for (const sidecar of own) if (stemOf(sidecar.path) !== stemOf(name)) claimed.add(sidecar);
  }
  for (const [name, file] of byName) {
    if (LIGHTROOM_CATALOGUE.test(name)) scan.otherLibraries.push(file.path);
    else if (mayHoldCaptions(name) && !claimed.has(file) && !scan.placeholders.has(file.path)) scan.texts.push(file);
  }
}
