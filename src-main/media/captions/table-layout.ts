import type { Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { type Columns, columnsOf, columnsWhere, headerKeys, NAME_HEADER, namesAPicture } from './caption-columns.ts';
import type { Candidate } from './caption-text.ts';

export interface Layout extends Columns {
  delimiter: string;
  /** The index of the first row of data, after any title and header. */
  firstRow: number;
  header?: string;
  columns: number;
  guessed: boolean;
}

type Shape = Omit<Layout, 'delimiter' | 'guessed'>;

export const DELIMITERS = [',', ';', '\t', '|'];

export const CSV: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

/** More rows than this above a header are a document that shows a table, sooner than a table's title. */
const TITLE_ROWS = 6;

/** Words in a row, as labels, numbers and people's names are not; or a script that has no capitals. */
const PROSE = /\p{L}\p{P}?\s+\p{Ll}|\p{Lo}{4}/u;

const isFilled = (cells: string[]) => cells.some((cell) => cell.trim());

/** Finds the separator and the columns from the start of the file: the earliest row that explains itself wins. */
export function findLayout({ start, declared }: Candidate): Layout | undefined {
  const layouts = DELIMITERS.filter((delimiter) => start.includes(delimiter)).flatMap((delimiter) => {
    const rows: string[][] = parse(start, { ...CSV, delimiter, to: 200, skip_records_with_error: true });
    const shape = shapeFromHeader(rows, declared) ?? shapeFromData(rows, declared);
    if (!shape) return [];
    const isHeaded =
      shape.header !== undefined && rows.slice(0, shape.firstRow - 1).filter(isFilled).length <= TITLE_ROWS;
    const names = rows.filter((cells) => namesAPicture(cells[shape.nameColumn])).length;
    return [
      {
        ...shape,
        delimiter,
        names,
        guessed: !declared && !(isHeaded && (names > 0 || shape.header!.includes('caption'))),
      },
    ];
  });
  // Where two separators fit equally, the commas are the captions' own.
  return layouts.reverse().sort((a, b) => a.firstRow - b.firstRow || b.names - a.names)[0];
}

function shapeFromHeader(rows: string[][], declared: boolean): Shape | undefined {
  const holdsNames = (column: number) => rows.some((cells) => namesAPicture(cells[column]));
  for (const [index, cells] of rows.entries()) {
    if (cells.some(namesAPicture)) return undefined;
    const keys = headerKeys(cells);
    const columns = columnsOf(keys, holdsNames, declared);
    if (columns) return { ...columns, firstRow: index + 1, header: keys.join(), columns: keys.length };
  }
  return undefined;
}

/** With no header, or one in another language, only a file name beside one column of words is beyond doubt. */
function shapeFromData(rows: string[][], declared: boolean): Shape | undefined {
  const firstRow = rows.findIndex((cells) => cells.length > 1 && cells.some(namesAPicture));
  if (firstRow < 0) return undefined;
  const nameColumn = rows[firstRow]!.findIndex(namesAPicture);
  const data = rows.slice(firstRow).filter(isFilled);
  const used = new Set(data.flatMap((cells) => columnsWhere(cells, Boolean)));
  const worded = new Set(data.flatMap((cells) => columnsWhere(cells, (cell) => /\p{L}/u.test(cell))));
  const [captionColumn, ...more] = [...worded].filter((column) => column !== nameColumn);
  if (captionColumn === undefined || more.length > 0) return undefined;

  const share = (test: (cells: string[]) => boolean) => data.filter(test).length / data.length;
  // A header that names the photo and no caption, or more columns than the two, belongs to some other list.
  const above = headerKeys(rows.slice(0, firstRow).findLast(isFilled) ?? []);
  const isOtherTable =
    above[captionColumn] && above[nameColumn] && (used.size > 2 || NAME_HEADER.test(above[nameColumn]));
  const isLikely =
    !isOtherTable &&
    share((cells) => namesAPicture(cells[nameColumn])) > 2 / 3 &&
    share((cells) => PROSE.test(cells[captionColumn] ?? '')) >= 1 / 3;
  if (!declared && !isLikely) return undefined;
  return { firstRow, columns: Math.max(...used) + 1, nameColumn, captionColumns: [captionColumn] };
}
