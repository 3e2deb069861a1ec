import { hash } from 'node:crypto';
import { dirname } from 'node:path';
import { stemOf } from '../media/file-kinds.ts';
import { mergeMetadata } from '../media/metadata/merge-metadata.ts';
import type { Metadata } from '../media/metadata/metadata.ts';
import { placeOf } from '../media/metadata/places.ts';
import { type Format, isRaw } from '../media/pictures/formats.ts';
import type { Catalogue } from './catalogue.ts';
import type { FoundFile } from './found-file.ts';

export interface Sidecar {
  name: string;
  metadata: Metadata;
}

/** What reading a file gives. */
export interface PhotoRecord extends FoundFile {
  format: Format;
  metadata: Metadata;
  /** The weakest first. */
  sidecars: Sidecar[];
  /** While it holds, the sidecars are not read again. */
  sidecarStamp: string;
  /** Null for a RAW that waits to see whether it has a twin. */
  pictureId: number | null;
}

export interface StoredPhoto extends PhotoRecord {
  id: number;
  offline: number;
  twinId: number | null;
  borrowed: number;
}

export function loadPhoto(catalogue: Catalogue, id: number): StoredPhoto | undefined {
  const row = catalogue.get<Omit<StoredPhoto, 'metadata' | 'sidecars'> & Record<'metadata' | 'sidecars', string>>`
    SELECT id, path, bytes, modified, changed, inode, format, metadata, sidecars, offline,
      sidecar_stamp AS sidecarStamp, picture_id AS pictureId, twin_id AS twinId, borrowed
    FROM photos WHERE id = ${id}`;
  return (
    row && { ...row, metadata: JSON.parse(row.metadata) as Metadata, sidecars: JSON.parse(row.sidecars) as Sidecar[] }
  );
}

/** With no id, it is a new photo. */
export function savePhoto(catalogue: Catalogue, id: number | null, photo: PhotoRecord): void {
  const { path, bytes, modified, changed, inode, format, pictureId, sidecarStamp } = photo;
  const folderId =
    catalogue.value<number>`SELECT id FROM photo_folders WHERE path = ${dirname(path)}` ??
    catalogue.value<number>`INSERT INTO photo_folders (path) VALUES (${dirname(path)}) RETURNING id`!;
  catalogue.run`
    INSERT INTO photos (id, path, bytes, modified, changed, inode, format, raw, shot, picture_id, sidecar_stamp, metadata, sidecars, folder_id)
    VALUES (
      ${id}, ${path}, ${bytes}, ${modified}, ${changed}, ${inode}, ${format}, ${Number(isRaw(format))}, ${shotOf(photo)},
      ${pictureId}, ${sidecarStamp}, ${JSON.stringify(photo.metadata)}, ${JSON.stringify(photo.sidecars)}, ${folderId})
    ON CONFLICT (id) DO UPDATE SET
      (path, bytes, modified, changed, inode, format, raw, shot, picture_id, sidecar_stamp, metadata, sidecars, folder_id, offline, twin_id, borrowed) =
      (excluded.path, excluded.bytes, excluded.modified, excluded.changed, excluded.inode, excluded.format, excluded.raw,
       excluded.shot, excluded.picture_id, excluded.sidecar_stamp, excluded.metadata, excluded.sidecars, excluded.folder_id, 0, NULL, 0)`;
}

/** What the file and its sidecars say together. */
export function metadataOf({ metadata, sidecars }: Pick<PhotoRecord, 'metadata' | 'sidecars'>): Metadata {
  const merged = mergeMetadata(
    metadata,
    sidecars.map((sidecar) => sidecar.metadata),
  );
  return { ...merged, place: merged.place ?? (merged.gps && placeOf(merged.gps)) };
}

/** The same for the RAW and the JPEG of one exposure. Only one of them may carry the offset. */
export function shotOf({ path, metadata: { camera, takenAt } }: Pick<PhotoRecord, 'path' | 'metadata'>): string | null {
  if (!takenAt) return null;
  return hash('sha256', JSON.stringify([stemOf(path), camera, takenAt.slice(0, 19)]), 'base64').slice(0, 16);
}
