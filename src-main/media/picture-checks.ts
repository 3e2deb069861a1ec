import { LIMITS, PICTURE_TOO_LARGE } from '../system/limits.ts';
import { UserError } from '../system/user-error.ts';

// This module runs in the window as well as in Node.

export const RAW_NAME = /\.(dng|cr2|cr3|crw|nef|nrw|arw|raf|orf|rw2|pef|srw)$/i;

/** Most RAW files are TIFFs, from which sharp would take a tiny preview or undeveloped sensor data. */
export function refuseRaw(name: string): void {
  if (RAW_NAME.test(name)) throw new UserError('Hashlight cannot read camera RAW files. Export it as a JPEG.');
}

/** Refuses a picture to search with, before it is read. */
export function checkQueryPicture(name: string, bytes: number): void {
  if (bytes > LIMITS.droppedPictureBytes) throw new UserError(PICTURE_TOO_LARGE);
  refuseRaw(name);
}
