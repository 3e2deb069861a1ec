import { sep } from 'node:path';
import { type PhotoLists, TABLE } from './caption-sources.ts';
import type { Catalogue } from './catalogue.ts';
import { boundsBelow } from './found-file.ts';

/** The caption files that may have to be read again when photos come or go in other folders than their own. */
export const knownTables = (catalogue: Catalogue): string[] =>
  catalogue.column`SELECT path FROM caption_files WHERE stamp = '' OR stamp LIKE ${TABLE} || '%'`;

/** Those that were read directly in this folder. */
export function captionFilesIn(catalogue: Catalogue, folder: string): string[] {
  const [after, before] = boundsBelow(folder);
  return catalogue.column`
    SELECT path FROM caption_files
    WHERE path > ${after} AND path < ${before} AND NOT instr(substr(path, length(${after}) + 1), ${sep})`;
}

/** The library's photos, as caption files look them up. */
export const photoListsOf = (catalogue: Catalogue): PhotoLists => ({
  within: (folder) => catalogue.all`
    SELECT id, path FROM photos WHERE folder_id = (SELECT id FROM photo_folders WHERE path = ${folder}) ORDER BY path`,
  below(folder) {
    const [after, before] = boundsBelow(folder);
    return catalogue.all`SELECT id, path FROM photos WHERE path > ${after} AND path < ${before} ORDER BY path`;
  },
  versionBelow(folder) {
    const [after, before] = boundsBelow(folder);
    return catalogue.value<string>`
      SELECT json_group_object(id, revision) FROM photo_folders
      WHERE (path = ${folder} OR path > ${after} AND path < ${before}) AND revision > 0`!;
  },
});
