import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Catalogue } from './catalogue.ts';
import { exclusionsOf, listedRootsOf } from './folders.ts';
import { ONLINE_ONLY } from './indexing/skipped-files.ts';

const LIGHTROOM =
  'Lightroom keeps keywords and captions in its catalogue, where Hashlight cannot see them. ' +
  'In Lightroom, select all photos and choose Metadata > Save Metadata to Files.';
const APPLE_PHOTOS = 'This Apple Photos library was passed over. Add it as a folder to index its originals.';

export function summarise(catalogue: Catalogue) {
  return {
    photos: catalogue.value<number>`SELECT count(*) FROM photos`!,
    captions: catalogue.value<number>`SELECT count(*) FROM captions`!,
    offline: catalogue.value<number>`SELECT count(*) FROM photos WHERE offline`!,
    onlineOnly: catalogue.value<number>`SELECT count(*) FROM skipped WHERE reason = ${ONLINE_ONLY}`!,
    folders: listedRootsOf(catalogue),
    excluded: exclusionsOf(catalogue),
    problems: catalogue.value<number>`
      SELECT count(reason) + (SELECT count(warning) FROM caption_files) + (SELECT count(*) FROM other_libraries)
      FROM skipped`!,
  };
}

export function problemsOf(catalogue: Catalogue) {
  type Note = { path: string; reason: string };
  return {
    skipped: catalogue.all<Note>`SELECT path, reason FROM skipped WHERE reason NOTNULL ORDER BY path`,
    warnings: catalogue.all<Note>`
      SELECT path, warning AS reason FROM caption_files WHERE warning NOTNULL
      UNION ALL SELECT path, iif(path LIKE '%.lrcat', ${LIGHTROOM}, ${APPLE_PHOTOS}) FROM other_libraries ORDER BY path`,
  };
}

/** In bytes. */
export async function diskUseOf(folder: string) {
  const use = { catalogue: 0, thumbnails: 0, vectors: 0, evaluations: 0 };
  for (const name of await readdir(folder, { recursive: true })) {
    const part = (Object.keys(use) as (keyof typeof use)[]).find((prefix) => name.startsWith(prefix));
    // Indexing may have dropped the file meanwhile.
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (part && found?.isFile()) use[part] += found.size;
  }
  return use;
}
