import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { LIMITS } from '../../system/limits.ts';
import { UserError } from '../../system/user-error.ts';

export interface CaptionRow {
  /** The photo, as the file names it. */
  name: string;
  caption: string;
  /** Where the row stands, for a person: `line 7`, `entry 12`. */
  place: string;
  /** The file looks like a table of captions, but nothing in it says that it is one. */
  guessed?: boolean;
}

/** A file that may hold captions. */
export interface Candidate {
  path: string;
  /** The first 64 KB of its text, by which it is known. */
  start: string;
  /** Its name says that it holds captions, so it gets a message where another file would be passed over. */
  declared: boolean;
}

export const LINE_BREAK = /\r\n|\r|\n/;

/** In characters. It leaves room for many captions and other columns, and bounds what is held at once. */
export const LONGEST_ROW = 2 ** 22;

/** UTF-8, unless a byte order mark says otherwise. `end` is the last byte to read. */
export const decodedText = (path: string, end = Infinity): AsyncIterable<string> =>
  pipeline(createReadStream(path, { end }), new DecodeStream({ userEncoding: 'utf-8' }), () => {});

export async function refuseIfTooLarge(path: string): Promise<void> {
  if ((await stat(path)).size > LIMITS.captionFileBytes) {
    throw new UserError('It is larger than 1 GB, the most that Hashlight reads. Split it by folder.');
  }
}

/** A caption file's text, in pieces. */
export async function* readCaptionText(path: string): AsyncGenerator<string> {
  await refuseIfTooLarge(path);
  yield* decodedText(path);
}

/** The lines that are not empty. */
export async function* filledLines(pieces: AsyncIterable<string>): AsyncGenerator<{ text: string; place: string }> {
  let [line, rest] = [0, ''];
  for await (const piece of pieces) {
    // A return at the very end may be half of a line break.
    const lines = (rest + piece).split(/\r\n|\r(?!$)|\n/);
    rest = lines.pop()!;
    for (const text of lines) if ((line++, text.trim())) yield { text, place: `line ${line}` };
    if (rest.length > LONGEST_ROW) throw tooLong(`line ${line + 1}`);
  }
  if (rest.trim()) yield { text: rest, place: `line ${line + 1}` };
}

const tooLong = (place: string) =>
  new UserError(`The text at ${place} is longer than 64 KB, the most that Hashlight reads as a caption.`);

/** A caption on one line, with single spaces. Empty if there is nothing in it. */
function cleanCaption(written: string, place: string): string {
  if (Buffer.byteLength(written) > LIMITS.captionBytes) throw tooLong(place);
  if (/[\0\ufffd]/.test(written)) {
    throw new UserError(
      `The text at ${place} is not in UTF-8, or has a damaged letter. Save it again as UTF-8 (in a spreadsheet, "CSV UTF-8").`,
    );
  }
  return written
    .replace(/[\s\p{Cc}]{2,}|(?! )[\s\p{Cc}]/gu, ' ')
    .trim()
    .normalize();
}

/** A row for each of a photo's captions that is not empty. */
export const rowsOf = (name: string, written: string[], place: string): CaptionRow[] =>
  written.map((text) => ({ name, caption: cleanCaption(text, place), place })).filter(({ caption }) => caption !== '');

/** Object detectors keep a class and a box on each line of a text file beside the photo. */
const DETECTION = /^\s*\d+(\s+[\d.]+){4,}\s*$/;

/** The captions in a text file beside a photo: one a line. */
export async function readCaptionLines(path: string): Promise<string[]> {
  const captions: string[] = [];
  for await (const { text, place } of filledLines(readCaptionText(path))) captions.push(cleanCaption(text, place));
  return captions.filter((caption) => caption !== '' && !DETECTION.test(caption));
}
