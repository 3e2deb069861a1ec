import { isPictureName } from '../file-kinds.ts';

const PHOTO = 'image|img|photo|picture|file|bild|datei|foto|fichier|imagen|imagem|archivo|immagine|bestand';
const CAPTION =
  'caption|description|text|sentence|comment|title|' +
  'beschreibung|bildunterschrift|titel|legende|titre|descripcion|titulo|legenda|descricao|didascalia|descrizione|bijschrift';

export const NAME_HEADER = new RegExp(`^(source)?((${PHOTO})s?)*(name|path|id)?$`);
const CAPTION_HEADER = new RegExp(`^(image|photo|bild)?(${CAPTION})s?(text|abstract)?\\d*$`);
export const PHOTO_WORD = new RegExp(`${PHOTO}|path`, 'i');

/** Headers as they are compared: in small letters, with no accents, spaces or marks. */
export const headerKeys = (cells: string[]): string[] =>
  cells.map((cell) =>
    cell
      .normalize('NFD')
      .toLowerCase()
      .replace(/[^\p{L}\d]/gu, ''),
  );

/** Flickr's lists number a photo's captions: `dog.jpg#0`. */
export const photoName = (cell: string): string => cell.trim().replace(/(?<=\.\w{3,4})#\d+$/, '');

export const namesAPicture = (cell = ''): boolean => isPictureName(photoName(cell));

/** UTF-16 that lacks its byte order mark has a zero between the letters. */
export const mentionsPictures = (text: string): boolean =>
  (text.replaceAll('\0', '').match(/\.\w{3,4}\b/g) ?? []).some(isPictureName);

export const columnsWhere = (cells: string[], test: (cell: string, column: number) => boolean): number[] =>
  cells.flatMap((cell, column) => (test(cell.trim(), column) ? [column] : []));

export interface Columns {
  nameColumn: number;
  captionColumns: number[];
}

export const isCaptionHeader = (key: string): boolean => CAPTION_HEADER.test(key);

/**
 * The columns that a header gives to a photo and its captions. Any list has an "id" or a "name" and a "description",
 * so those count only with picture names under them, or where the file or a header speaks of captions.
 */
export function columnsOf(
  keys: string[],
  holdsNames: (column: number) => boolean,
  declared: boolean,
): Columns | undefined {
  const captionColumns = columnsWhere(keys, isCaptionHeader);
  if (captionColumns.length === 0) return undefined;
  const saysCaption = declared || captionColumns.some((column) => keys[column]!.includes('caption'));
  const named = columnsWhere(keys, (key) => key !== '' && NAME_HEADER.test(key));
  const nameColumn =
    named.find(holdsNames) ??
    (saysCaption ? columnsWhere(keys, (key, column) => !isCaptionHeader(key) && holdsNames(column))[0] : undefined) ??
    named.find((column) => PHOTO_WORD.test(keys[column]!)) ??
    (saysCaption ? named[0] : undefined);
  return nameColumn === undefined ? undefined : { nameColumn, captionColumns };
}
