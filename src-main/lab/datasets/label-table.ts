import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { headerKeys, NAME_HEADER } from '../../media/captions/caption-columns.ts';
import { readCaptionText } from '../../media/captions/caption-text.ts';
import { CSV, DELIMITERS } from '../../media/captions/table-layout.ts';
import { UserError } from '../../system/user-error.ts';

export interface LabelRow {
  name: string;
  /** Missing where the table has no such column. Validation pairs take no part. */
  split?: 'train' | 'test' | 'validation';
  labels: string[];
}

const SPLITS: Record<string, LabelRow['split']> = {
  train: 'train',
  training: 'train',
  test: 'test',
  query: 'test',
  val: 'validation',
  dev: 'validation',
  validation: 'validation',
};

/** Reads a table with the columns image, labels (with spaces, commas or semicolons between) and, optionally, split. */
export async function readLabelTable(path: string): Promise<LabelRow[]> {
  const content = await text(readCaptionText(path));
  const columnsOf = (cells: string[]) =>
    [NAME_HEADER, /^labels?$/, /^split$/].map((header) =>
      headerKeys(cells).findIndex((key) => key !== '' && header.test(key)),
    );
  const isHeader = (cells: string[]) => !columnsOf(cells).slice(0, 2).includes(-1);
  const delimiter = DELIMITERS.find((delimiter) =>
    parse(content, { ...CSV, delimiter, to: 200, skip_records_with_error: true }).some(isHeader),
  );
  if (!delimiter) throw new UserError('It needs the columns "image" and "labels", and may have "split".');

  const rows: string[][] = parse(content, { ...CSV, delimiter });
  const headerRow = rows.findIndex(isHeader);
  const header = rows[headerRow]!;
  const [nameColumn, labelColumn, splitColumn] = columnsOf(header) as [number, number, number];
  const entries = rows.slice(headerRow + 1).flatMap((cells) => {
    const name = cells[nameColumn]?.trim();
    if (!name || isHeader(cells)) return [];
    const written = cells[splitColumn]?.trim().toLowerCase() ?? '';
    const split = Object.hasOwn(SPLITS, written) ? SPLITS[written] : undefined;
    if (splitColumn >= 0 && !split)
      throw new UserError(`The split of ${name} is "${written}". It must be train, test or val.`);
    // Labels in the last column may have spilled over at their commas.
    const labels = cells.slice(labelColumn, labelColumn === header.length - 1 ? undefined : labelColumn + 1).join(',');
    return [{ name, split, labels: labels.toLowerCase().replace(/[\s,]+$/, '') }];
  });
  // Where anything else separates labels, a space is part of one, as in "hot dog".
  const separator = entries.some(({ labels }) => /[,;|]/.test(labels)) ? /[,;|]/ : /\s/;
  return entries.map((entry) => ({
    ...entry,
    labels: entry.labels
      .split(separator)
      .map((label) => label.trim())
      .filter(Boolean),
  }));
}
