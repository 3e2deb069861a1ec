import { basename } from 'node:path';
import { pMapIterable } from 'p-map';
import type { Encoder } from '../../encoders/encoder.ts';
import { isPictureName } from '../../media/file-kinds.ts';
import { isRaw } from '../../media/pictures/formats.ts';
import { LIMITS } from '../../system/limits.ts';
import type { Task } from '../../system/progress.ts';
import { type FoundFile, stampOf } from '../found-file.ts';
import type { Library } from '../library.ts';
import type { PhotoRecord, Sidecar } from '../photo-records.ts';
import type { Scan } from '../scanning/scan.ts';
import { type Failure, fairTrials } from './fair-trial.ts';
import { NewPictures } from './new-pictures.ts';
import { skip } from './skipped-files.ts';
import { timedBatches } from './timed-batches.ts';

export interface Indexing {
  library: Library;
  encoder: Encoder;
  scan: Scan;
  task: Task;
}

export interface FileToRead {
  file: FoundFile;
  /** What was read of this very file before. Only its sidecars need reading now. */
  known?: Pick<PhotoRecord, 'format' | 'metadata' | 'pictureId'>;
  /** They stand in for those that cannot be read now. */
  oldSidecars?: Sidecar[];
  /** If it turns out to be a RAW, it is not decoded yet. */
  mayHaveTwin?: boolean;
}

/** A failure that is `unwanted` takes the photo out of the library. After any other, it keeps its last good reading. */
export type Outcome = PhotoRecord | (FoundFile & Failure & { unwanted?: boolean });

export const sidecarStampOf = (path: string, { sidecars }: Scan): string =>
  (sidecars.get(path) ?? []).map((file) => `${basename(file.path)}:${stampOf(file)}`).join('/');

/** Reads files' metadata, sidecars and pictures. Yields batches of outcomes, whose pictures are safely stored. */
export async function* readFiles({ library, encoder, scan, task }: Indexing, files: FileToRead[]) {
  const { signal } = task;
  const pictures = new NewPictures(library, encoder);
  const trial = fairTrials(encoder, scan, signal);

  async function readSidecars({ file, oldSidecars = [] }: FileToRead) {
    const read = { sidecars: [] as Sidecar[], sidecarStamp: sidecarStampOf(file.path, scan) };
    for (const sidecar of scan.sidecars.get(file.path) ?? []) {
      const name = basename(sidecar.path);
      const found = scan.placeholders.has(sidecar.path)
        ? undefined
        : await trial(sidecar, async () => ({ name, metadata: await encoder.readSidecar(sidecar.path, { signal }) }));
      if (found && 'metadata' in found) read.sidecars.push(found);
      else {
        if (found) skip(library.catalogue, sidecar.path, found.reason);
        read.sidecars.push(...oldSidecars.filter((old) => old.name === name));
        read.sidecarStamp = 'unread';
      }
    }
    return read;
  }

  async function readContent({ file: { path, bytes }, mayHaveTwin }: FileToRead) {
    const facts = await encoder.examine(path, { signal });
    if (!facts) return notAPicture(path, bytes === 0 ? 'The file is empty.' : NOT_A_PICTURE);
    if (mayHaveTwin && isRaw(facts.format) && facts.metadata.takenAt) return { ...facts, pictureId: null };
    const decoded = await encoder.decode(path, { signal, bytes });
    await pictures.embed(decoded);
    return { ...facts, pictureId: null, fingerprint: decoded.fingerprint };
  }

  async function read(toRead: FileToRead): Promise<Outcome & { fingerprint?: string }> {
    signal.throwIfAborted();
    const { file, known } = toRead;
    if (file.bytes > LIMITS.pictureBytes) return { ...file, ...notAPicture(file.path, TOO_LARGE) };
    const beside = await readSidecars(toRead);
    if (beside.sidecars.some(({ metadata }) => metadata.trashed))
      return { ...file, reason: "It is in Google Photos' bin.", lasting: true, unwanted: true };
    return { ...file, ...beside, ...(known ?? (await trial(file, () => readContent(toRead)))) };
  }

  let done = 0;
  const counted = (toRead: FileToRead) =>
    read(toRead).finally(() => task.report({ stage: 'photos', done: ++done, total: files.length }));
  // More than there are workers, so that each has its next job waiting.
  const outcomes = pMapIterable(files, counted, {
    concurrency: 2 * encoder.workers,
    backpressure: 64 * encoder.workers,
  });
  for await (const batch of timedBatches(outcomes)) {
    await pictures.save(batch.flatMap(({ fingerprint }) => fingerprint ?? []));
    yield batch.map(({ fingerprint, ...outcome }): Outcome =>
      fingerprint ? { ...outcome, pictureId: pictures.idOf(fingerprint)! } : outcome,
    );
  }
}

const NOT_A_PICTURE = 'It is not a picture that Hashlight can read.';
const TOO_LARGE = 'It is larger than 4 GB, the most that Hashlight reads.';

const notAPicture = (path: string, reason: string): Failure => ({
  reason: isPictureName(path) ? reason : null,
  lasting: true,
});
