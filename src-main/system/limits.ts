import { UserError } from './user-error.ts';

/** The most that Hashlight accepts. Anything larger is refused before it is read. */
export const LIMITS = {
  picturePixels: 1_000_000_000,
  pictureBytes: 4 * 2 ** 30,
  droppedPictureBytes: 256 * 2 ** 20,
  captionFileBytes: 2 ** 30,
  captionBytes: 64 * 2 ** 10,
  backupBytes: 256 * 2 ** 20,
  queryCharacters: 2_000,
};

export const PICTURE_TOO_LARGE = 'A picture to search with can be at most 256 MB.';

/** Refuses a picture to search with before it is read. */
export function checkQueryPicture(bytes: number): void {
  if (bytes > LIMITS.droppedPictureBytes) throw new UserError(PICTURE_TOO_LARGE);
}
