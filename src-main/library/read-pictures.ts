import { pMapIterable } from 'p-map';
import type { EmbeddedPicture, Encoder } from '../encoders/encoder.ts';
import { refuseRaw } from '../media/picture-checks.ts';
import { LIMITS } from '../system/limits.ts';
import type { Task } from '../system/progress.ts';
import { fileProblem, UserError } from '../system/user-error.ts';
import { WorkerCrash } from '../system/worker-pool.ts';
import type { Library } from './library.ts';
import type { FoundFile } from './scan.ts';
import { timedBatches } from './timed-batches.ts';

class FileChanged extends Error {}

/** `lasting` says that the file's content is at fault, so that trying again is of no use. */
type Failure = { file: FoundFile; reason: string; lasting: boolean };
type Reading = Failure | { file: FoundFile; fingerprint: string };
export type Outcome = Failure | { file: FoundFile; pictureId: number };

/**
 * Finds the picture in each file, and embeds and stores those that the library has not seen under any name.
 * Yields batches of outcomes, whose pictures are safely stored.
 */
export async function* readPictures(library: Library, encoder: Encoder, files: FoundFile[], task: Task) {
  const { catalogue } = library;
  const idOf = (fingerprint: string) =>
    catalogue.value<number>`SELECT id FROM pictures WHERE fingerprint = ${fingerprint}`;
  /** By fingerprint, so that copies which are read at the same time share one inference. */
  const unsaved = new Map<string, Promise<EmbeddedPicture>>();
  let done = 0;

  async function read(file: FoundFile): Promise<Reading> {
    task.signal.throwIfAborted();
    try {
      refuseUnread(file);
      const fingerprint = await encoder.fingerprint(file.path);
      if (idOf(fingerprint) === undefined) {
        if (!unsaved.has(fingerprint)) unsaved.set(fingerprint, encoder.embedPicture(file.path));
        await unsaved.get(fingerprint)!.catch(async (error: unknown) => {
          unsaved.delete(fingerprint);
          // To a decoder, a drive that drops out or a file that is being written looks like damage.
          if ((await encoder.fingerprint(file.path)) !== fingerprint) throw new FileChanged();
          throw error;
        });
      }
      return { file, fingerprint };
    } catch (error) {
      if (error instanceof UserError) return { file, reason: error.message, lasting: true };
      if (error instanceof FileChanged) return { file, reason: 'It changed while it was being read.', lasting: false };
      if (error instanceof WorkerCrash) return { file, reason: 'Reading it crashed the decoder.', lasting: false };
      if ((error as NodeJS.ErrnoException).syscall) return { file, reason: fileProblem(error), lasting: false };
      throw error;
    } finally {
      task.report({ stage: 'photos', done: ++done, total: files.length });
    }
  }

  async function save(fingerprints: string[]) {
    const pictures = await Promise.all(fingerprints.map((fingerprint) => unsaved.get(fingerprint)!));
    const items = catalogue.transaction(() =>
      pictures.map(({ width, height, thumbnail, embedding }, index) => {
        const id = catalogue.value<number>`
          INSERT INTO pictures (fingerprint, width, height) VALUES (${fingerprints[index]!}, ${width}, ${height})
          RETURNING id`!;
        catalogue.run`INSERT OR REPLACE INTO thumbnails.jpegs VALUES (${id}, ${thumbnail})`;
        return { id, embedding };
      }),
    );
    await library.embeddings.image.add(items);
    for (const fingerprint of fingerprints) unsaved.delete(fingerprint);
  }

  // Twice as many as there are workers, so that each has its next job waiting.
  const readings = pMapIterable(files, read, { concurrency: 2 * encoder.workers, backpressure: 32 * encoder.workers });
  for await (const batch of timedBatches(readings)) {
    const fingerprints = new Set(batch.flatMap((reading) => ('fingerprint' in reading ? [reading.fingerprint] : [])));
    await save([...fingerprints].filter((fingerprint) => unsaved.has(fingerprint)));
    yield batch.map((reading): Outcome =>
      'reason' in reading ? reading : { file: reading.file, pictureId: idOf(reading.fingerprint)! },
    );
  }
}

function refuseUnread({ path, bytes }: FoundFile) {
  if (bytes === 0) throw new UserError('The file is empty.');
  if (bytes > LIMITS.pictureBytes) throw new UserError('It is larger than 4 GB, the most that Hashlight reads.');
  refuseRaw(path);
}
