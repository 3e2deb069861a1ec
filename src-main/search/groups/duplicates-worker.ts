import { lstatSync, statSync } from 'node:fs';
import { isPlaceholder, stampOf } from '../../library/found-file.ts';
import { isSameView, type View, viewOf } from './same-view.ts';

export interface Thumbnail {
  jpeg: Uint8Array;
  /** Of the original, in pixels. */
  shortSide: number;
}

/** Sides in pixels. A closer look needs originals that are this many times as large: a small copy has lost the detail. */
const [GLANCE, CLOSER_LOOKS, DETAIL] = [64, [256, 128], 2.5];

interface Comparison {
  first?: Thumbnail;
  others: Map<number, Thumbnail | undefined>;
}

/** The keys of the others that show just what the first does. A picture that has lost its thumbnail is no copy. */
export async function copiesAmong({ first, others }: Comparison): Promise<number[]> {
  if (!first) return [];
  const views = new Map<number, View>();
  const matchesAt = async (side: number, { jpeg }: Thumbnail) => {
    if (!views.has(side)) views.set(side, await viewOf(first.jpeg, side));
    return isSameView(views.get(side)!, await viewOf(jpeg, side));
  };
  const copies: number[] = [];
  for (const [key, other] of others) {
    if (!other || !(await matchesAt(GLANCE, other))) continue;
    const side = CLOSER_LOOKS.find((side) => DETAIL * side <= Math.min(first.shortSide, other.shortSide));
    if (!side || (await matchesAt(side, other))) copies.push(key);
  }
  return copies;
}

/** What the system says of each file now, with none opened. Undefined for one that is gone, or only in the cloud. */
export const lookAt = (paths: string[]) =>
  paths.map((path) => {
    try {
      const { size, blocks, mtimeMs, ctimeMs } = statSync(path);
      if (isPlaceholder({ size, blocks })) return undefined;
      return {
        stamp: stampOf({ bytes: size, modified: mtimeMs, changed: ctimeMs }),
        inode: statSync(path, { bigint: true }).ino,
        isLink: lstatSync(path).isSymbolicLink(),
      };
    } catch {
      return undefined;
    }
  });
