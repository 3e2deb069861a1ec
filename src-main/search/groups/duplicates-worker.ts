import { lstatSync, statSync } from 'node:fs';
import { stampOf } from '../../library/found-file.ts';
import { isSameView, type View, viewOf } from './same-view.ts';

export interface Thumbnail {
  jpeg: Uint8Array;
  /** Of the original, in pixels. */
  shortSide: number;
}

const SIDES = [256, 128, 64];

/** Small files may lie in their folder's own record, and take no room either. */
const SMALLEST_PLACEHOLDER = 4_097;

/** The keys of the others that show just what the first does. A picture that has lost its thumbnail is no copy. */
export async function copiesAmong({
  first,
  others,
}: {
  first?: Thumbnail;
  others: Map<number, Thumbnail | undefined>;
}) {
  const views = new Map<number, View>();
  const copies: number[] = [];
  for (const [key, other] of others) {
    if (!first || !other) continue;
    // A small copy has lost the finer detail.
    const side = SIDES.find((side) => 2.5 * side <= Math.min(first.shortSide, other.shortSide)) ?? SIDES.at(-1)!;
    if (!views.has(side)) views.set(side, await viewOf(first.jpeg, side));
    if (isSameView(views.get(side)!, await viewOf(other.jpeg, side))) copies.push(key);
  }
  return copies;
}

/** What the system says of each file now, with none opened. Undefined for one that is gone, or only in the cloud. */
export const lookAt = (paths: string[]) =>
  paths.map((path) => {
    try {
      const { size, blocks, mtimeMs, ctimeMs } = statSync(path);
      if (blocks === 0 && size >= SMALLEST_PLACEHOLDER) return undefined;
      return {
        stamp: stampOf({ bytes: size, modified: mtimeMs, changed: ctimeMs }),
        inode: statSync(path, { bigint: true }).ino,
        isLink: lstatSync(path).isSymbolicLink(),
      };
    } catch {
      return undefined;
    }
  });
