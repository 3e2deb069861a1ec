import { basename } from 'node:path';
import type { Encoder } from '../../encoders/encoder.ts';
import { isPictureName } from '../../media/file-kinds.ts';
import { TOO_MANY_BYTES, whyNoPicture } from '../../media/pictures/refusals.ts';
import { LIMITS } from '../../system/limits.ts';
import type { Task } from '../../system/progress.ts';
import type { FoundFile } from '../found-file.ts';
import type { Library } from '../library.ts';
import { type PhotoRecord, shotOf, type Sidecar } from '../photo-records.ts';
import { type FoundPicture, sidecarStampOf, wholeStampOf } from '../scanning/listing.ts';
import type { Scan } from '../scanning/scan.ts';
import { type Failure, fairTrials } from './fair-trial.ts';
import { inBatches } from './in-batches.ts';
import { NewPictures } from './new-pictures.ts';
import { refreshStale } from './refresh-stale.ts';
import { skip } from './skipped-files.ts';

export interface Indexing {
  library: Library;
  encoder: Encoder;
  scan: Scan;
  task: Task;
}

export interface FileToRead {
  file: FoundPicture;
  /** What was read of this very file before. Only its sidecars need reading now. */
  known?: Pick<PhotoRecord, 'format' | 'metadata' | 'pictureId'>;
  /** They stand in for those that cannot be read now. */
  oldSidecars?: Sidecar[];
  /** If it turns out to be a RAW, it is not decoded yet. */
  mayHaveTwin?: boolean;
}

/** A failure that is `unwanted` takes the photo out of the library. After any other, it keeps its last good reading. */
type Outcome = (PhotoRecord & { fingerprint?: string }) | (FoundFile & Failure & { unwanted?: boolean });

/** Reads files' metadata, sidecars and pictures. Each is given to `save` once its picture is stored, or is listed as skipped. */
export async function readFiles(
  { library, encoder, scan, task }: Indexing,
  files: Iterable<FileToRead> & { length: number },
  save: (file: PhotoRecord) => void,
) {
  const { catalogue } = library;
  const { signal } = task;
  const pictures = new NewPictures(library, encoder);
  const trial = fairTrials(encoder, scan, signal);

  async function readSidecars({ file, oldSidecars = [] }: FileToRead) {
    const read = { sidecars: [] as Sidecar[], sidecarStamp: sidecarStampOf(file) };
    for (const sidecar of file.sidecarFiles ?? []) {
      const name = basename(sidecar.path);
      const found = scan.placeholders.has(sidecar.path)
        ? undefined
        : await trial(sidecar, async () => ({ name, metadata: await encoder.readSidecar(sidecar.path, { signal }) }));
      if (found && 'metadata' in found) read.sidecars.push(found);
      else {
        if (found) skip(catalogue, sidecar.path, found.reason);
        read.sidecars.push(...oldSidecars.filter((old) => old.name === name));
        read.sidecarStamp = 'unread';
      }
    }
    return read;
  }

  async function readContent({ file: { path, bytes }, mayHaveTwin }: FileToRead) {
    const found = await encoder.examine(path, { signal, bytes });
    if (!found) return notAPicture(path, whyNoPicture(bytes));
    const { picture, ...facts } = found;
    const shot = !picture && shotOf({ path, ...facts });
    if (
      shot &&
      (mayHaveTwin || catalogue.get`SELECT 1 FROM photos WHERE raw = 0 AND shot = ${shot} AND picture_id NOTNULL`)
    )
      return { ...facts, pictureId: null };
    const decoded = picture ?? (await encoder.decode(path, { signal, bytes }));
    await pictures.embed(decoded);
    return { ...facts, pictureId: null, fingerprint: decoded.fingerprint };
  }

  async function read(toRead: FileToRead): Promise<Outcome> {
    signal.throwIfAborted();
    const { file, known } = toRead;
    if (file.bytes > LIMITS.pictureBytes) return { ...file, ...notAPicture(file.path, TOO_MANY_BYTES) };
    const beside = await readSidecars(toRead);
    if (beside.sidecars.some(({ metadata }) => metadata.trashed))
      return { ...file, reason: "It is in Google Photos' bin.", lasting: true, unwanted: true };
    return { ...file, ...beside, ...(known ?? (await trial(file, () => readContent(toRead)))) };
  }

  let done = 0;
  const counted = (toRead: FileToRead) =>
    read(toRead).finally(() => task.report({ stage: 'photos', done: ++done, total: files.length }));
  function record(outcome: Outcome) {
    if (!('reason' in outcome))
      return save(outcome.fingerprint ? { ...outcome, pictureId: pictures.idOf(outcome.fingerprint)! } : outcome);
    skip(catalogue, outcome.path, outcome.reason, outcome.lasting ? wholeStampOf(outcome) : null);
    if (outcome.lasting)
      catalogue.run`DELETE FROM photos WHERE path = ${outcome.path} AND (picture_id ISNULL OR ${outcome.unwanted ? 1 : 0})`;
  }

  // More than there are workers, so that each has its next job waiting.
  for await (const batch of inBatches(files, counted, 2 * encoder.workers)) {
    await pictures.save(batch.flatMap((outcome) => ('fingerprint' in outcome && outcome.fingerprint) || []));
    catalogue.transaction(() => batch.forEach(record));
    await refreshStale(catalogue, signal);
  }
}

const notAPicture = (path: string, reason: string): Failure => ({
  reason: isPictureName(path) ? reason : null,
  lasting: true,
});
