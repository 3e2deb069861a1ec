import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { UserError } from '../../system/user-error.ts';
import { mentionsPictures, PHOTO_WORD } from './caption-columns.ts';
import { type Candidate, type CaptionRow, decodedText, refuseIfTooLarge } from './caption-text.ts';
import { delimitedRows } from './delimited-rows.ts';
import { isJson, jsonRows } from './json-rows.ts';
import { isNumberedList, numberedRows } from './numbered-rows.ts';
import { findLayout } from './table-layout.ts';

const START_BYTES = 2 ** 16;

/** The captions in a table of any kind, one at a time. A file about something else has none, and is hardly read. */
export async function* captionRows(path: string): AsyncGenerator<CaptionRow> {
  const declared = /caption/i.test(basename(path));
  if (declared) await refuseIfTooLarge(path);
  let isMeasured = declared;
  for await (const row of rowsByContent({ path, declared, start: await text(decodedText(path, START_BYTES - 1)) })) {
    if (!isMeasured) await refuseIfTooLarge(path);
    isMeasured = true;
    yield row;
  }
}

function rowsByContent(file: Candidate): AsyncIterable<CaptionRow> | [] {
  const { path, start, declared } = file;
  const namesPictures = mentionsPictures(start);
  if (!declared && !namesPictures && !PHOTO_WORD.test(start) && !/caption/i.test(start)) return [];
  if (isJson(start)) return jsonRows(file);
  if (isNumberedList(start)) return numberedRows(path);
  const layout = findLayout(file);
  if (layout) return delimitedRows(path, layout);
  if (start.trim() === '' || !isPlainlyATable(file, namesPictures)) return [];
  if (start.includes('\0'))
    throw new UserError('It is not in UTF-8. Save it again (in a spreadsheet, as "CSV UTF-8").');
  throw new UserError(
    'It is not clear which column names the photo and which holds its caption. Head them "image" and "caption", with a comma or a tab between.',
  );
}

/** A film's captions are not, though their file may be called so. */
const isPlainlyATable = ({ path, start, declared }: Candidate, namesPictures: boolean) =>
  declared
    ? namesPictures || /\.(csv|tsv)$/i.test(path)
    : namesPictures && /^\s*(image|photo|file)\w*\W+captions?\W*$/im.test(start.slice(0, 200).replaceAll('\0', ''));
