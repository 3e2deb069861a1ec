import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { LIMITS } from '../../system/limits.ts';
import { UserError } from '../../system/user-error.ts';

/** A caption file's text, in pieces. */
export async function* readCaptionText(path: string): AsyncGenerator<string> {
  if ((await stat(path)).size > LIMITS.captionFileBytes) {
    throw new UserError('It is larger than 1 GB, the most that Hashlight reads. Split it by folder.');
  }
  try {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    for await (const bytes of createReadStream(path)) yield decoder.decode(bytes as Buffer, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new UserError('Its text is not in UTF-8. Save it again as UTF-8 (in a spreadsheet, "CSV UTF-8").');
  }
}

/** A caption on one line, with single spaces. Empty if there is nothing in it. */
export function cleanCaption(written: string, line: number): string {
  if (Buffer.byteLength(written) > LIMITS.captionBytes) {
    throw new UserError(`The caption on line ${line} is longer than 64 KB, the most that Hashlight reads.`);
  }
  return written
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();
}

/** The captions in a text file beside a photo: one a line. */
export async function readCaptionLines(path: string): Promise<string[]> {
  const lines = (await text(readCaptionText(path))).split(/\r\n|\r|\n/);
  return lines.map((line, index) => cleanCaption(line, index + 1)).filter(Boolean);
}
