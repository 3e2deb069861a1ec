import { stringify } from 'csv-stringify/sync';
import type { Details } from '../photo-details.ts';

/** For a spreadsheet: with the mark by which Excel knows UTF-8, and with no cell that it would take for a formula. */
export function asCsv(photos: Details[]): string {
  const rows = photos.map(({ gps, captions, keywords, ...photo }) => ({
    ...photo,
    latitude: gps?.lat,
    longitude: gps?.lon,
    captions: captions.join('\n'),
    keywords: keywords.join('; '),
  }));
  const columns = 'path width height takenAt camera lens rating latitude longitude place captions keywords'.split(' ');
  const asText = (text: string) => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);
  return stringify(rows, {
    columns,
    header: true,
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\n\r;]/,
    cast: { string: asText },
  });
}

export const asJson = (photos: Details[]): string => `${JSON.stringify(photos, null, 2)}\n`;
