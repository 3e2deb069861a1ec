import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { UserError } from '../../system/user-error.ts';
import { headerKeys, namesAPicture, photoName } from './caption-columns.ts';
import { type CaptionRow, decodedText, LINE_BREAK, LONGEST_ROW, rowsOf } from './caption-text.ts';
import { CSV, type Layout } from './table-layout.ts';

/** The rows of a CSV or TSV file. */
export async function* delimitedRows(path: string, layout: Layout): AsyncGenerator<CaptionRow> {
  const { delimiter, firstRow, guessed } = layout;
  const parser = parse({ ...CSV, delimiter, max_record_size: LONGEST_ROW });
  let [row, line] = [0, 1];
  try {
    for await (const cells of pipeline(decodedText(path), parser, () => {}) as AsyncIterable<string[]>) {
      const laterLines = cells.flatMap((cell) => cell.split(LINE_BREAK).slice(1));
      // An open quotation mark runs on to the next one, and swallows the rows between.
      if (laterLines.some((text) => text.includes(delimiter) && text.split(delimiter).some(namesAPicture))) {
        throw neverClosed(`on line ${line}`);
      }
      if (row++ >= firstRow)
        for (const found of captionsOf(cells.map(unquoted), line, layout)) yield { ...found, guessed };
      line += 1 + laterLines.length;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The stream drops the rows that it had parsed and not yet handed on.
    const after = `after line ${line - 1 + parser.info.records - row}`;
    if (error.code !== 'CSV_MAX_RECORD_SIZE') throw neverClosed(after);
    throw new UserError(`A row ${after} is longer than 64 KB, or has a quotation mark that is never closed.`);
  }
}

const neverClosed = (where: string) =>
  new UserError(`A quotation mark ${where} is never closed. Close it, or remove it.`);

/** The parser leaves the quotation marks on a cell if a space follows them. */
const unquoted = (cell: string) => cell.replace(/^"(.*)"\s+$/s, '$1');

function captionsOf(cells: string[], line: number, layout: Layout): CaptionRow[] {
  const { columns, nameColumn, captionColumns, delimiter } = layout;
  // A header comes again where two tables were pasted together.
  if (!namesAPicture(cells[nameColumn]) && isHeader(cells, layout)) return [];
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
  const written = captionColumns.map((column) => cells[column] ?? '');
  return rowsOf(photoName(cells[nameColumn] ?? ''), written, `line ${line}`);
}

const isHeader = (cells: string[], { header }: Layout) => headerKeys(cells).join() === header;
