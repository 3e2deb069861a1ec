import type { Directory } from '../../containers/tiff.ts';

/** The most that is read, or inflated, of one block of metadata or one sidecar. */
export const MOST_BLOCK_BYTES = 16 * 2 ** 20;

export interface ExifDirectories {
  /** IFD0. */
  main?: Directory;
  photo?: Directory;
  gps?: Directory;
}

/** A piece of metadata, as a picture file holds it. */
export type Block =
  | ({ kind: 'exif' } & ExifDirectories)
  | { kind: 'iptc' | 'xmp'; bytes: Buffer }
  | { kind: 'text'; title?: string; description?: string };
