import { UserError } from '../../system/user-error.ts';
import { isPictureName } from '../file-kinds.ts';
import { type CaptionRow, decodedText, filledLines, LINE_BREAK, rowsOf } from './caption-text.ts';

const ROW = /^\s*(\S.{0,1000}?)#\d+(?:\s+(.*))?$/s;

/** Flickr's lists have `dog.jpg#0`, a tab or a space, and a caption. They are not CSV: quotation marks come unpaired. */
export function isNumberedList(start: string): boolean {
  const lines = start.split(LINE_BREAK, 50).filter((line) => line.trim());
  const first = lines
    .map((line) => ROW.exec(line) ?? [])
    .findIndex(([, name = '', caption]) => caption && isPictureName(name));
  return first >= 0 && lines.slice(first).filter((line) => ROW.test(line)).length > (lines.length - first) / 2;
}

export async function* numberedRows(path: string): AsyncGenerator<CaptionRow> {
  let isTitle = true;
  for await (const { text, place } of filledLines(decodedText(path))) {
    const [, name, caption = ''] = ROW.exec(text) ?? [];
    isTitle &&= name === undefined;
    if (name !== undefined) yield* rowsOf(name, [unquoted(caption.trim())], place);
    else if (!isTitle) throw new UserError(`The text at ${place} does not begin as the others do, with "photo.jpg#0".`);
  }
}

/** A spreadsheet puts quotation marks round a caption that has a comma or such a mark in it. */
const unquoted = (cell: string) =>
  /^"\S.*"$/.test(cell) && !cell.slice(1, -1).replaceAll('""', '').includes('"')
    ? cell.slice(1, -1).replaceAll('""', '"')
    : cell;
