import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Catalogue } from '../catalogue.ts';
import { loadPhoto, savePhoto } from '../photo-records.ts';
import { type Indexing, readFiles } from './read-files.ts';

interface Pairing {
  path: string;
  twinId: number;
  twinPath: string;
  pictureId: number;
}

/** Few enough that the engine goes on answering between them. */
const AT_ONCE = 1_000;

/** Gives each RAW the picture of the JPEG of the same shot, and decodes those that turn out to have none. */
export async function pairRaws(indexing: Indexing): Promise<void> {
  const { catalogue } = indexing.library;
  const matchSome = () => {
    const ids = catalogue.column<number>`SELECT id FROM loose_raws LIMIT ${AT_ONCE}`;
    for (const id of ids) matchTwin(catalogue, id);
    return ids.length;
  };
  while (catalogue.transaction(matchSome) > 0) await setImmediate(undefined, { signal: indexing.task.signal });
  await readAlone(indexing);
}

function matchTwin(catalogue: Catalogue, id: number) {
  const twins = catalogue.all<Pairing>`
    SELECT own.path, twin.id AS twinId, twin.path AS twinPath, twin.picture_id AS pictureId
    FROM photos AS own JOIN photos AS twin ON twin.raw = 0 AND twin.shot = own.shot
    WHERE own.id = ${id} AND own.raw AND twin.picture_id NOTNULL ORDER BY twin.path`;
  const twin = twins.find(({ path, twinPath }) => dirname(path) === dirname(twinPath)) ?? twins[0];
  if (twin) {
    catalogue.run`
      UPDATE photos SET twin_id = ${twin.twinId}, picture_id = ${twin.pictureId}, borrowed = 1
      WHERE id = ${id} AND (twin_id, picture_id) IS NOT (${twin.twinId}, ${twin.pictureId})`;
  } else {
    catalogue.run`UPDATE photos SET twin_id = NULL WHERE id = ${id} AND twin_id NOTNULL`;
    // One that is offline keeps the picture of the twin that it has lost, until it can be read itself.
    catalogue.run`UPDATE photos SET picture_id = NULL, borrowed = 0 WHERE id = ${id} AND borrowed AND NOT offline`;
  }
  catalogue.run`DELETE FROM loose_raws WHERE id = ${id}`;
}

/** Their rows are in line with their files by now, so nothing is needed of the scan, nor of their sidecars. */
async function readAlone(indexing: Indexing) {
  const { catalogue } = indexing.library;
  const waiting = catalogue.json<number[]>`
    SELECT json_group_array(id) FROM photos
    WHERE picture_id ISNULL AND raw AND NOT offline AND path NOT IN (SELECT path FROM skipped)`;
  function* files() {
    for (const id of waiting) {
      const { path, bytes, modified, changed, inode } = loadPhoto(catalogue, id)!;
      yield { file: { path, bytes, modified, changed, inode } };
    }
  }
  await readFiles(indexing, { length: waiting.length, [Symbol.iterator]: files }, (file) => {
    const { id, sidecars, sidecarStamp } = loadPhoto(
      catalogue,
      catalogue.value<number>`SELECT id FROM photos WHERE path = ${file.path}`!,
    )!;
    savePhoto(catalogue, id, { ...file, sidecars, sidecarStamp });
  });
}
