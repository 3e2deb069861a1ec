/** A failure that the user can act on. Its message says what is wrong and what to do next, and is shown as it is. */
export class UserError extends Error {
  override name = 'UserError';
}

export const PHOTO_GONE = 'That photo is no longer in the library.';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'It does not exist.',
  ENOTDIR: 'It is not a folder.',
  EISDIR: 'It is a folder, not a file.',
  EACCES: 'You do not have permission to read it.',
  EPERM: 'You do not have permission to read it.',
  ELOOP: 'It is a link that leads back to itself.',
  EIO: 'The drive reported a read error.',
  ENAMETOOLONG: 'Its path is longer than the system allows.',
};

/** Why a file or folder could not be read, as a sentence to follow its path. */
export const fileProblem = (error: unknown): string =>
  FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

/** Makes a handler that throws any failure again as the fault of this file. */
export const blame =
  (path: string) =>
  (error: unknown): never => {
    throw new UserError(`Cannot read ${path}. ${fileProblem(error)}`);
  };
