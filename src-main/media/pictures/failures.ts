import { LIMITS } from '../../system/limits.ts';
import { messageOf, UserError } from '../../system/user-error.ts';
import { tooManyPixels } from './pixels.ts';

/** A failure of the drive or the network, which says nothing about the picture. */
export const isSystemError = (error: unknown) => error instanceof Error && 'syscall' in error;

/** Puts a decoder's failure in a photographer's words. */
export function explain(error: unknown): unknown {
  if (error instanceof UserError || isSystemError(error)) return error;
  const message = messageOf(error).trim().split('\n')[0]!;
  if (/pixel limit/.test(message)) return tooManyPixels(LIMITS.picturePixels);
  const detail = message.replace(/^Input (file|buffer) (has corrupt header: )?/, '').replace(/[.:\s]+$/, '');
  return new UserError(`The picture is damaged or incomplete (${detail || 'its header cannot be read'}).`, {
    cause: error,
  });
}
