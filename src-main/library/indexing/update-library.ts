import type { Encoder } from '../../encoders/encoder.ts';
import type { Task } from '../../system/progress.ts';
import { learnFromCaptions } from '../caption-lessons.ts';
import { findKeptPhotos } from '../kept/kept-photos.ts';
import type { Library } from '../library.ts';
import { scanLibrary } from '../scanning/scan-library.ts';
import { discardUnused, forgetUnfinishedPictures } from './mend-stores.ts';
import { pairRaws } from './raw-pairs.ts';
import { refreshStale } from './refresh-stale.ts';
import { giveAnotherTry } from './skipped-files.ts';
import { embedCaptions, updateCaptions } from './update-captions.ts';
import { updatePhotos } from './update-photos.ts';

export interface UpdateOptions {
  /** Read again the files that were given up on. */
  retry?: boolean;
  /** Read online-only files, which downloads them. */
  download?: boolean;
}

/** Brings the library up to date with its folders. If it is stopped at any point, the next run goes on from there. */
export async function updateLibrary(library: Library, encoder: Encoder, task: Task, options: UpdateOptions = {}) {
  const { catalogue } = library;
  forgetUnfinishedPictures(library);
  if (options.retry) giveAnotherTry(catalogue);
  const { scan, remember } = await scanLibrary(library, options.download, task);
  const indexing = { library, encoder, scan, task };
  await updatePhotos(indexing);
  // While a RAW still has the picture of a twin that was deleted, what the user kept of that passes to it.
  findKeptPhotos(catalogue);
  await pairRaws(indexing);
  remember();
  findKeptPhotos(catalogue);
  await updateCaptions(indexing);
  await refreshStale(catalogue, task.signal);
  await discardUnused(library);
  await embedCaptions(library, encoder, task);
  await learnFromCaptions(library, encoder, task);
}
