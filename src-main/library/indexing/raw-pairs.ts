import { dirname } from 'node:path';
import type { Catalogue } from '../catalogue.ts';
import { loadPhoto, savePhoto } from '../photo-records.ts';
import { type Indexing, readFiles } from './read-files.ts';

interface Pairing {
  id: number;
  path: string;
  twinId: number;
  twinPath: string;
  pictureId: number;
}

/** Gives each RAW the picture of the JPEG of the same shot, and decodes those that turn out to have none. */
export async function pairRaws(indexing: Indexing): Promise<void> {
  const { library, scan } = indexing;
  const { catalogue } = library;
  catalogue.transaction(() => matchTwins(catalogue));

  const waiting = catalogue.column<number>`
    SELECT id FROM photos WHERE picture_id ISNULL AND raw AND NOT offline AND path NOT IN (SELECT path FROM skipped)`;
  const alone = new Map(waiting.map((id) => loadPhoto(catalogue, id)!).map((photo) => [photo.path, photo]));
  const files = scan.pictures.filter(({ path }) => alone.has(path));
  const toRead = files.map((file) => ({ file, oldSidecars: alone.get(file.path)!.sidecars }));
  await readFiles(indexing, toRead, (file) => savePhoto(catalogue, alone.get(file.path)!.id, file));
}

function matchTwins(catalogue: Catalogue) {
  const pairings = catalogue.all<Pairing>`
    SELECT own.id, own.path, twin.id AS twinId, twin.path AS twinPath, twin.picture_id AS pictureId
    FROM photos AS own JOIN photos AS twin ON twin.raw = 0 AND twin.shot = own.shot
    WHERE own.raw = 1 AND twin.picture_id NOTNULL ORDER BY twin.path`;
  const candidates = Map.groupBy(pairings, ({ id }) => id);
  for (const [id, twins] of candidates) {
    const { twinId, pictureId } = twins.find(({ path, twinPath }) => dirname(path) === dirname(twinPath)) ?? twins[0]!;
    catalogue.run`
      UPDATE photos SET twin_id = ${twinId}, picture_id = ${pictureId}, borrowed = 1
      WHERE id = ${id} AND (twin_id, picture_id) IS NOT (${twinId}, ${pictureId})`;
  }
  // One that is offline keeps the picture of the twin that it has lost, until it can be read itself.
  for (const id of catalogue.column<number>`SELECT id FROM photos WHERE raw = 1 AND borrowed`) {
    if (candidates.has(id)) continue;
    catalogue.run`UPDATE photos SET twin_id = NULL WHERE id = ${id} AND twin_id NOTNULL`;
    catalogue.run`UPDATE photos SET picture_id = NULL, borrowed = 0 WHERE id = ${id} AND NOT offline`;
  }
}
