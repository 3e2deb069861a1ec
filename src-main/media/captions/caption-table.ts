import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { UserError } from '../../system/user-error.ts';
import { cleanCaption, readCaptionText } from './caption-text.ts';
import { isPictureName } from '../file-kinds.ts';

export interface CaptionRow {
  /** The photo, as the table names it. */
  name: string;
  caption: string;
  line: number;
}

interface Layout {
  delimiter: string;
  /** The index of the first row of data, after any title and header. */
  firstRow: number;
  header?: string;
  columns: number;
  nameColumn: number;
  captionColumns: number[];
}

export const DELIMITERS = [',', ';', '\t', '|'];
export const NAME_HEADER = /^(source)?((image|img|photo|picture|file)s?)*(name|path|id)?$/;
const CAPTION_HEADER = /^(image|photo)?(caption|description|text|sentence|comment|title)s?(text)?\d*$/;

export const CSV: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

/** Reads a table of photos and captions, as a spreadsheet or a person saves one. */
export async function readCaptionTable(path: string): Promise<CaptionRow[]> {
  let start = '';
  for await (start of readCaptionText(path)) break;
  if (start.trim() === '') return [];
  const layout = findLayout(start);

  const rows: CaptionRow[] = [];
  const parser = parse({ ...CSV, delimiter: layout.delimiter, from: layout.firstRow + 1, info: true });
  try {
    await pipeline(readCaptionText(path), parser, async (records: AsyncIterable<ParsedRecord>) => {
      for await (const { record, info } of records) rows.push(...captionsOf(record.map(unquoted), info.lines, layout));
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const after = rows.at(-1)?.line ?? layout.firstRow;
    throw new UserError(`A quotation mark after line ${after} is never closed. Close it, or remove it.`);
  }
  return rows;
}

/** The parser leaves the quotation marks on a cell if a space follows them. */
const unquoted = (cell: string) => cell.replace(/^"(.*)"\s+$/s, '$1');

interface ParsedRecord {
  record: string[];
  info: { lines: number };
}

function captionsOf(cells: string[], line: number, layout: Layout): CaptionRow[] {
  const { columns, nameColumn, captionColumns, delimiter } = layout;
  // A header comes again where two tables were pasted together.
  if (headerKeys(cells).join() === layout.header) return [];
  // An open quotation mark runs on to the next one, and swallows the rows between.
  const laterLines = cells.flatMap((cell) => cell.split(/\r\n|\r|\n/).slice(1));
  if (
    laterLines.some(
      (text) => text.includes(delimiter) && text.split(delimiter).some((cell) => isPictureName(cell.trim())),
    )
  ) {
    throw new UserError(
      `A quotation mark on line ${line - laterLines.length} is never closed. Close it, or remove it.`,
    );
  }
  while (cells.length > columns && cells.at(-1)!.trim() === '') cells.pop();
  // A caption typed with no quotation marks spills over at each of its commas.
  const spilled = cells.length - columns;
  if (spilled > 0) {
    const [column, ...others] = captionColumns as [number, ...number[]];
    if (others.length > 0) {
      throw new UserError(`Line ${line} has more cells than the header. Put its captions in quotation marks.`);
    }
    cells.splice(column, spilled + 1, cells.slice(column, column + spilled + 1).join(`${delimiter} `));
  }
  const name = cells[nameColumn]?.trim() ?? '';
  return captionColumns
    .map((column) => ({ name, caption: cleanCaption(cells[column] ?? '', line), line }))
    .filter(({ caption }) => caption !== '');
}

export const headerKeys = (cells: string[]) => cells.map((cell) => cell.toLowerCase().replace(/[^\p{L}\d]/gu, ''));

const columnsWhere = (cells: string[], test: (cell: string) => boolean) =>
  cells.flatMap((cell, column) => (test(cell.trim()) ? [column] : []));

/** Finds the separator and the columns from the start of the file: the earliest row that explains itself wins. */
function findLayout(start: string): Layout {
  const layouts = DELIMITERS.flatMap((delimiter) => {
    const rows: string[][] = parseAll(start, { ...CSV, delimiter, to: 200, skip_records_with_error: true });
    const layout = layoutFromHeader(rows) ?? layoutFromData(rows);
    return layout ? [{ ...layout, delimiter }] : [];
  });
  const [best] = layouts.sort((a, b) => a.firstRow - b.firstRow);
  if (best) return best;
  throw new UserError(
    'It is not clear which column names the photo and which holds its caption. Head them "image" and "caption".',
  );
}

function layoutFromHeader(rows: string[][]): Omit<Layout, 'delimiter'> | undefined {
  for (const [index, cells] of rows.entries()) {
    if (cells.some((cell) => isPictureName(cell.trim()))) return undefined;
    const keys = headerKeys(cells);
    const named = columnsWhere(keys, (key) => key !== '' && NAME_HEADER.test(key));
    const captionColumns = columnsWhere(keys, (key) => CAPTION_HEADER.test(key));
    // Of "id" and "file name", the one that holds file names is meant.
    const holdsNames = (column: number) => rows.some((row) => isPictureName(row[column]?.trim() ?? ''));
    const nameColumn = named.find(holdsNames) ?? named[0];
    if (nameColumn === undefined || captionColumns.length === 0) continue;
    return { firstRow: index + 1, header: keys.join(), columns: keys.length, nameColumn, captionColumns };
  }
  return undefined;
}

/** With no header, or one in another language, only a file name beside one other column is beyond doubt. */
function layoutFromData(rows: string[][]): Omit<Layout, 'delimiter'> | undefined {
  const firstRow = rows.findIndex((cells) => cells.length > 1 && columnsWhere(cells, isPictureName).length > 0);
  if (firstRow < 0) return undefined;
  const [nameColumn] = columnsWhere(rows[firstRow]!, isPictureName) as [number];
  const filled = rows.slice(firstRow).map((cells) => columnsWhere(cells, Boolean));
  const others = new Set(filled.flat().filter((column) => column !== nameColumn));
  if (others.size !== 1) return undefined;
  return { firstRow, columns: Math.max(nameColumn, ...others) + 1, nameColumn, captionColumns: [...others] };
}
