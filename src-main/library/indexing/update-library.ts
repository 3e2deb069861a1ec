import type { Encoder } from '../../encoders/encoder.ts';
import type { Task } from '../../system/progress.ts';
import { learnFromCaptions } from '../caption-lessons.ts';
import { findKeptPhotos } from '../kept/kept-photos.ts';
import type { Library } from '../library.ts';
import { markChecked } from '../scanning/checked-folders.ts';
import { rememberScan, scanLibrary } from '../scanning/scan-library.ts';
import { discardUnused, mendStores } from './mend-stores.ts';
import { pairRaws } from './raw-pairs.ts';
import { refreshStale } from './refresh-stale.ts';
import { giveAnotherTry } from './skipped-files.ts';
import { embedCaptions, updateCaptions } from './update-captions.ts';
import { updatePhotos } from './update-photos.ts';

export interface UpdateOptions {
  /** Read again the files that were given up on, and look through the stores row by row. */
  retry?: boolean;
  /** Read online-only files, which downloads them. */
  download?: boolean;
  /** The only folders in which a file may have been rewritten, where a watcher can tell. */
  touched?: Set<string>;
}

/** Brings the library up to date with its folders. If it is stopped at any point, the next run goes on from there. */
export async function updateLibrary(library: Library, encoder: Encoder, task: Task, options: UpdateOptions = {}) {
  const { catalogue } = library;
  await mendStores(library, options.retry);
  if (options.retry) giveAnotherTry(catalogue);
  using scan = await scanLibrary(library, options, task);
  const indexing = { library, encoder, scan, task };
  await updatePhotos(indexing);
  // While a RAW still has the picture of a twin that was deleted, what the user kept of that passes to it.
  findKeptPhotos(catalogue);
  await pairRaws(indexing);
  rememberScan(catalogue, scan);
  findKeptPhotos(catalogue);
  const inDoubt = await updateCaptions(indexing);
  markChecked(catalogue, scan, inDoubt);
  await refreshStale(catalogue, task.signal);
  await discardUnused(library);
  await embedCaptions(library, encoder, task);
  await learnFromCaptions(library, encoder, task);
}
