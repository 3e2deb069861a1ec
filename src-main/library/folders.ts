import { stat } from 'node:fs/promises';
import { fileProblem, UserError } from '../system/user-error.ts';
import type { Catalogue } from './catalogue.ts';
import { boundsBelow, isWithin } from './found-file.ts';
import type { Library } from './library.ts';
import { type Scope, scopeTest } from './scanning/scope.ts';

export const rootsOf = (catalogue: Catalogue): string[] =>
  catalogue.column<string>`SELECT path FROM folders ORDER BY rowid`;

export const listedRootsOf = (catalogue: Catalogue): string[] =>
  catalogue.column<string>`SELECT path FROM folders WHERE NOT vacated ORDER BY path`;

export const exclusionsOf = (catalogue: Catalogue): string[] =>
  catalogue.column<string>`SELECT entry FROM exclusions ORDER BY entry`;

/** The library's own folder is never part of it. */
export const scopeOf = ({ catalogue, folder }: Library): Scope => ({
  roots: rootsOf(catalogue),
  excluded: [...exclusionsOf(catalogue), folder],
});

/** Adds folders, given as absolute paths: all of them, or none if one is not a folder. */
export async function addFolders(catalogue: Catalogue, paths: string[]): Promise<void> {
  // A known folder may be offline.
  const added = [...new Set(paths).difference(new Set(listedRootsOf(catalogue)))];
  for (const path of added) {
    const problem = await stat(path).then((found) => (found.isDirectory() ? '' : 'It is not a folder.'), fileProblem);
    if (problem) throw new UserError(`Cannot index ${path}. ${problem}`);
  }
  catalogue.transaction(() => {
    for (const path of added) {
      catalogue.run`INSERT OR IGNORE INTO folders (path) VALUES (${path})`;
      include(catalogue, path);
      renameBelow(catalogue, path);
    }
  });
}

/** Takes folders out of the library. One that lies within another of its folders is excluded, or it would come back. */
export function removeFolders(library: Library, paths: string[]): void {
  const { catalogue } = library;
  const roots = rootsOf(catalogue);
  const unknown = paths.find((path) => !roots.some((root) => isWithin(path, root) || isWithin(root, path)));
  if (unknown) throw new UserError(`${unknown} is not in the library. \`hashlight status\` lists its folders.`);
  catalogue.transaction(() => {
    dropRootsWithin(catalogue, paths);
    exclude(library, paths.filter(scopeTest(scopeOf(library))));
  });
}

/** Leaves out full paths, and names that fit a pattern. */
export function exclude(library: Library, entries: string[]): void {
  const { catalogue } = library;
  catalogue.transaction(() => {
    dropRootsWithin(catalogue, entries);
    for (const entry of entries) catalogue.run`INSERT OR IGNORE INTO exclusions VALUES (${entry})`;
    forgetOutOfScope(library);
  });
}

/** Ends an exclusion, and says whether there was one. */
export const include = (catalogue: Catalogue, entry: string): boolean =>
  catalogue.all`DELETE FROM exclusions WHERE entry = ${entry} RETURNING 1`.length > 0;

function dropRootsWithin(catalogue: Catalogue, paths: string[]) {
  for (const root of rootsOf(catalogue)) {
    if (paths.some((path) => isWithin(root, path))) catalogue.run`DELETE FROM folders WHERE path = ${root}`;
  }
}

/** The folder names that find a photo start at the library's folder that holds it. */
function renameBelow(catalogue: Catalogue, folder: string) {
  const [after, before] = boundsBelow(folder);
  catalogue.run`INSERT OR IGNORE INTO stale SELECT id FROM photos WHERE path > ${after} AND path < ${before}`;
}

function forgetOutOfScope(library: Library) {
  const { catalogue } = library;
  const isInScope = scopeTest(scopeOf(library));
  const outside = (paths: string[]) => JSON.stringify(paths.filter((path) => !isInScope(path)));
  for (const folderId of catalogue.column<number>`SELECT id FROM photo_folders`) {
    const photos = outside(catalogue.column`SELECT path FROM photos WHERE folder_id = ${folderId}`);
    catalogue.run`DELETE FROM photos WHERE path IN (SELECT value FROM json_each(${photos}))`;
  }
  const gone = outside(catalogue.column`
    SELECT path FROM skipped UNION ALL SELECT path FROM caption_files
    UNION ALL SELECT path FROM seen_folders UNION ALL SELECT path FROM other_libraries UNION ALL SELECT path FROM photo_folders`);
  catalogue.run`DELETE FROM skipped WHERE path IN (SELECT value FROM json_each(${gone}))`;
  catalogue.run`DELETE FROM caption_files WHERE path IN (SELECT value FROM json_each(${gone}))`;
  catalogue.run`DELETE FROM seen_folders WHERE path IN (SELECT value FROM json_each(${gone}))`;
  catalogue.run`DELETE FROM other_libraries WHERE path IN (SELECT value FROM json_each(${gone}))`;
  catalogue.run`DELETE FROM photo_folders WHERE path IN (SELECT value FROM json_each(${gone}))`;
  // What has been left out may be let in again before the next scan.
  catalogue.run`UPDATE photo_folders SET digest = NULL`;
}
