import { setImmediate } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import { chunks } from '../../system/matrix.ts';
import type { Catalogue } from '../catalogue.ts';
import { type Details, detailsOf } from '../photo-details.ts';

/** Few enough that the engine goes on answering between them. */
const AT_ONCE = 250;

/** The text of a list of photos, a piece at a time. */
export async function* listPhotos(catalogue: Catalogue, photoIds: number[], format: 'csv' | 'json') {
  const { start, between, end, textOf } = FORMATS[format];
  yield start;
  let isFirst = true;
  for (const ids of chunks(photoIds, AT_ONCE)) {
    const photos = catalogue.transaction(() => ids.flatMap((id) => detailsOf(catalogue, id) ?? []));
    if (photos.length === 0) continue;
    yield (isFirst ? '' : between) + textOf(photos);
    isFirst = false;
    await setImmediate();
  }
  yield end;
}

const COLUMNS = 'path width height takenAt camera lens rating latitude longitude place captions keywords'.split(' ');

/** For a spreadsheet, with no cell that it would take for a formula. */
function asCsvRows(photos: Details[]): string {
  const rows = photos.map(({ gps, captions, keywords, ...photo }) => ({
    ...photo,
    latitude: gps?.lat,
    longitude: gps?.lon,
    captions: captions.join('\n'),
    keywords: keywords.join('; '),
  }));
  const asText = (text: string) => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);
  return stringify(rows, {
    columns: COLUMNS,
    record_delimiter: 'windows',
    quoted_match: /[\n\r;]/,
    cast: { string: asText },
  });
}

const asJsonItems = (photos: Details[]) => JSON.stringify(photos, null, 2).slice('['.length, -'\n]'.length);

const FORMATS = {
  // Excel knows UTF-8 by its mark.
  csv: { start: `\ufeff${COLUMNS.join()}\r\n`, between: '', end: '', textOf: asCsvRows },
  json: { start: '[', between: ',', end: '\n]\n', textOf: asJsonItems },
};
