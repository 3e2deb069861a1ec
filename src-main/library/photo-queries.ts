import type { Catalogue } from './catalogue.ts';

export interface Photo {
  /** Stays the same when the file is moved, renamed or rewritten. */
  id: number;
  path: string;
  /** Changes when the file's content does. */
  pictureId: number;
  /** Upright, in pixels. */
  width: number;
  height: number;
  offline: boolean;
}

/** The photos with these ids, in this order. */
export function photosById(catalogue: Catalogue, ids: number[]): Photo[] {
  const rows = catalogue.all<Omit<Photo, 'offline'> & { offline: number }>`
    SELECT photos.id, photos.path, picture_id AS pictureId, width, height, offline
    FROM json_each(${JSON.stringify(ids)}) AS wanted
    JOIN photos ON photos.id = wanted.value JOIN pictures ON pictures.id = picture_id
    ORDER BY wanted.key`;
  return rows.map((row) => ({ ...row, offline: row.offline === 1 }));
}

export function newestPhotos(catalogue: Catalogue, count: number): Photo[] {
  return photosById(catalogue, catalogue.column`SELECT id FROM photos ORDER BY modified DESC, id DESC LIMIT ${count}`);
}

/** Every copy of a picture, those that can be reached first. */
export function photosOfPicture(catalogue: Catalogue, pictureId: number): Photo[] {
  return photosById(
    catalogue,
    catalogue.column`SELECT id FROM photos WHERE picture_id = ${pictureId} ORDER BY offline, id`,
  );
}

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
    GROUP BY text_id ORDER BY min(captions.rowid)`;
}

export function thumbnailOfPhoto(catalogue: Catalogue, photoId: number): Uint8Array | undefined {
  return catalogue.value`SELECT jpeg FROM photos JOIN thumbnails.jpegs USING (picture_id) WHERE id = ${photoId}`;
}

export function summarise(catalogue: Catalogue) {
  return {
    photos: catalogue.value<number>`SELECT count(*) FROM photos`!,
    captions: catalogue.value<number>`SELECT count(*) FROM captions`!,
    offline: catalogue.value<number>`SELECT count(*) FROM photos WHERE offline`!,
    folders: catalogue.column<string>`SELECT path FROM folders ORDER BY path`,
    problems: catalogue.value<number>`SELECT count(*) + (SELECT count(warning) FROM caption_files) FROM skipped`!,
  };
}

export function problemsOf(catalogue: Catalogue) {
  type Note = { path: string; reason: string };
  return {
    skipped: catalogue.all<Note>`SELECT path, reason FROM skipped ORDER BY path`,
    warnings: catalogue.all<Note>`SELECT path, warning AS reason FROM caption_files WHERE warning NOTNULL ORDER BY path`,
  };
}
