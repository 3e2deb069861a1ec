import type { Catalogue } from './catalogue.ts';

export interface Photo {
  /** Stays the same when the file is moved, renamed or rewritten. */
  id: number;
  path: string;
  /** Changes when what the file shows does. */
  pictureId: number;
  /** Upright, in pixels. */
  width: number;
  height: number;
  offline: boolean;
  /** The other file of a RAW+JPEG pair. */
  pairedWith: string | null;
}

/** The photos with these ids, in this order. */
export function photosById(catalogue: Catalogue, ids: number[]): Photo[] {
  const rows = catalogue.all<Omit<Photo, 'offline'> & { offline: number }>`
    SELECT photos.id, photos.path, picture_id AS pictureId, width, height, offline,
      (SELECT path FROM photos AS other WHERE other.id = photos.twin_id OR other.twin_id = photos.id) AS pairedWith
    FROM json_each(${JSON.stringify(ids)}) AS wanted
    CROSS JOIN photos ON photos.id = wanted.value JOIN pictures ON pictures.id = picture_id
    ORDER BY wanted.key`;
  return rows.map((row) => ({ ...row, offline: row.offline > 0 }));
}

/** The ids of a photo and of the other file of its RAW+JPEG pair, if it has one. */
export const pairOf = (catalogue: Catalogue, id: number): number[] => [
  id,
  ...catalogue.column<number>`
    SELECT id FROM photos WHERE twin_id = ${id} OR id = (SELECT twin_id FROM photos WHERE id = ${id})`,
];

/** The ids of every copy of a picture, those that can be reached first. A RAW comes after its twin. */
export const copiesOf = (catalogue: Catalogue, pictureId: number): { id: number; twinId: number | null }[] =>
  catalogue.all`SELECT id, twin_id AS twinId FROM photos WHERE picture_id = ${pictureId} ORDER BY twin_id NOTNULL, offline, id`;

/** A caption's words, with one of the photos that have it. */
export function captionOfText(catalogue: Catalogue, textId: number): { text: string; photo: Photo } | undefined {
  const row = catalogue.get<{ text: string; photoId: number }>`
    SELECT text, photo_id AS photoId FROM texts JOIN captions ON text_id = texts.id WHERE texts.id = ${textId} LIMIT 1`;
  const [photo] = photosById(catalogue, row ? [row.photoId] : []);
  return row && photo && { text: row.text, photo };
}

export function captionsOfPhoto(catalogue: Catalogue, photoId: number): string[] {
  return catalogue.column`
    SELECT text FROM captions JOIN texts ON texts.id = text_id WHERE photo_id = ${photoId}
    GROUP BY text_id ORDER BY min(file_id NOTNULL), min(captions.rowid)`;
}

export function thumbnailOfPhoto(catalogue: Catalogue, photoId: number): Uint8Array | undefined {
  return catalogue.value`SELECT jpeg FROM photos JOIN thumbnails.jpegs USING (picture_id) WHERE id = ${photoId}`;
}
