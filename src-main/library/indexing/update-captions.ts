import { isDeepStrictEqual } from 'node:util';
import type { Encoder } from '../../encoders/encoder.ts';
import { LIMITS } from '../../system/limits.ts';
import type { Task } from '../../system/progress.ts';
import { fileProblem } from '../../system/user-error.ts';
import { captionFilesIn, photoListsOf } from '../caption-files.ts';
import { type CaptionSource, sourceFinder } from '../caption-sources.ts';
import type { Catalogue } from '../catalogue.ts';
import { rootsOf } from '../folders.ts';
import { type FoundFile, stampOf } from '../found-file.ts';
import type { Library } from '../library.ts';
import { uncheckedFolders } from '../scanning/checked-folders.ts';
import { isUnreachable, type Scan } from '../scanning/scan.ts';
import type { Captions } from '../table-captions.ts';
import { fairTrials } from './fair-trial.ts';
import { inBatches } from './in-batches.ts';
import type { Indexing } from './read-files.ts';
import { skip } from './skipped-files.ts';

/**
 * Brings the captions in line with the caption files of a scan. A file that cannot be read keeps what it gave before. It
 * gives the folders that must be looked at again, whether they change or not.
 */
export async function updateCaptions({ library: { catalogue }, encoder, scan, task: { signal } }: Indexing) {
  const sourceOf = sourceFinder(photoListsOf(catalogue), rootsOf(catalogue));
  const trial = fairTrials(encoder, scan, signal);

  async function update(file: FoundFile) {
    signal.throwIfAborted();
    const source = sourceOf(file);
    const stamp = catalogue.value<string>`SELECT stamp FROM caption_files WHERE path = ${file.path}`;
    if (stamp === source.stamp || stamp === unrelatedStamp(source)) return;
    // A worker reads it through first, since a stalled drive would block this process for good.
    const probe =
      file.bytes <= LIMITS.captionFileBytes &&
      (await trial(file, () => encoder.checksum(file.path, { signal, bytes: file.bytes })));
    if (probe && 'reason' in probe) return skip(catalogue, source.path, probe.reason);
    await source.read().then(
      (read) =>
        replaceCaptions(
          catalogue,
          { ...source, stamp: read.isUnrelated ? unrelatedStamp(source) : source.stamp },
          read,
        ),
      (error: unknown) => skip(catalogue, source.path, fileProblem(error)),
    );
  }

  const inDoubt = new Set<string>();
  for (const table of scan.tables) await update(table);
  for (const folder of uncheckedFolders(catalogue, scan)) {
    const { texts } = scan.listingOf(folder);
    for (const file of texts) await update(file);
    const missing = new Set(captionFilesIn(catalogue, folder)).difference(new Set(texts.map(({ path }) => path)));
    if (!catalogue.transaction(() => dropDeleted(catalogue, scan, missing))) inDoubt.add(folder);
  }
  return inDoubt;
}

/** False if one of the missing files had to be kept since all its photos are offline: it may be away with them. */
function dropDeleted(catalogue: Catalogue, scan: Scan, missing: Set<string>): boolean {
  let isCertain = true;
  for (const path of missing.values().filter((path) => !isUnreachable(path, scan))) {
    const offline = catalogue.value`
      SELECT min(offline) FROM caption_files JOIN captions ON file_id = caption_files.id JOIN photos ON photos.id = photo_id
      WHERE caption_files.path = ${path}`;
    if (offline) isCertain = false;
    else catalogue.run`DELETE FROM caption_files WHERE path = ${path}`;
  }
  return isCertain;
}

/** A text file that is no table is read again only if it changes, or if a photo takes its name. */
const unrelatedStamp = ({ file, isBesidePhoto }: CaptionSource) => `${stampOf(file)}:${isBesidePhoto}`;

/** A table is read again whenever a photo is added, so only the photos whose captions differ are written to. */
function replaceCaptions(catalogue: Catalogue, { path, stamp }: CaptionSource, { captions, warning }: Captions) {
  catalogue.transaction(() => {
    const fileId = catalogue.value<number>`
      INSERT INTO caption_files (path, stamp, warning) VALUES (${path}, ${stamp}, ${warning})
      ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp, warning = excluded.warning RETURNING id`!;
    const old = catalogue.all<Captions['captions'][number]>`
      SELECT photo_id AS photoId, text FROM captions JOIN texts ON texts.id = text_id WHERE file_id = ${fileId} ORDER BY captions.rowid`;
    const [before, now] = [old, captions].map((rows) => Map.groupBy(rows, ({ photoId }) => photoId));
    for (const photoId of new Set([...before!.keys(), ...now!.keys()])) {
      const [had, has] = [before!, now!].map((rows) => rows.get(photoId)?.map(({ text }) => text) ?? []);
      if (isDeepStrictEqual(had, has)) continue;
      catalogue.run`DELETE FROM captions WHERE photo_id = ${photoId} AND +file_id = ${fileId}`;
      for (const text of has!) addCaption(catalogue, photoId, text, fileId);
    }
  });
}

export function addCaption(catalogue: Catalogue, photoId: number, text: string, fileId: number | null): void {
  const textId =
    catalogue.value<number>`SELECT id FROM texts WHERE text = ${text}` ??
    catalogue.value<number>`INSERT INTO texts (text) VALUES (${text}) RETURNING id`!;
  catalogue.run`INSERT INTO captions VALUES (${photoId}, ${textId}, ${fileId})`;
}

/** Embeds those of these texts, or else of all, that have no embedding yet. */
export async function embedCaptions(library: Library, encoder: Encoder, { report, signal }: Task, textIds?: number[]) {
  const { catalogue, embeddings } = library;
  if (!textIds && areAllEmbedded(library)) return;
  const wanted = textIds ?? catalogue.json<number[]>`SELECT json_group_array(id) FROM texts`;
  const ids = wanted.filter((id) => !embeddings.text.table.has(id));
  let done = 0;
  const embed = async (id: number) => {
    signal.throwIfAborted();
    const embedding = await encoder.embedText(catalogue.value<string>`SELECT text FROM texts WHERE id = ${id}`!);
    report({ stage: 'captions', done: ++done, total: ids.length });
    return { id, embedding };
  };
  for await (const batch of inBatches(ids, embed, 2 * encoder.workers)) await embeddings.text.add(batch);
}

const areAllEmbedded = ({ catalogue, embeddings: { text } }: Library) =>
  text.table.has(catalogue.value<number | null>`SELECT max(id) FROM texts` ?? 0) &&
  text.table.ids.length === catalogue.value`SELECT count(*) FROM texts`;
