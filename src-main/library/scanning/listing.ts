import { basename } from 'node:path';
import { type FoundFile, stampOf } from '../found-file.ts';

/** A file that may be a picture. Only reading it tells. */
export interface FoundPicture extends FoundFile {
  /** Its XMP and Takeout files, the weakest first. */
  sidecarFiles?: FoundFile[];
}

/** The files that lie directly in one folder. */
export interface Listing {
  pictures: FoundPicture[];
  /** Files that may hold captions. */
  texts: FoundFile[];
}

export const sidecarStampOf = ({ sidecarFiles = [] }: FoundPicture): string =>
  sidecarFiles.map((file) => `${basename(file.path)}:${stampOf(file)}`).join('/');

/** Covers all that decides whether a file can be indexed. */
export const wholeStampOf = (file: FoundPicture): string => stampOf(file) + sidecarStampOf(file);
