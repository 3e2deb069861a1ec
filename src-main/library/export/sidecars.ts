import { planSidecar, type SidecarPlan, writeSidecar } from '../../media/metadata/write-xmp.ts';
import { UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';
import { ownWordsOf, photosWithOwnWords } from '../kept/own-words.ts';
import { captionsOfPhoto, pairOf } from '../photo-queries.ts';
import { loadPhoto, metadataOf } from '../photo-records.ts';

/**
 * Says what would be added to which XMP sidecars, and with `write`, adds it. With no photos named, they are those to
 * which the user has added words. Both files of a RAW+JPEG pair get them.
 */
export async function mergeIntoSidecars(
  catalogue: Catalogue,
  { photoIds, write }: { photoIds?: number[]; write: boolean },
) {
  const sidecars: (Pick<SidecarPlan, 'path' | 'isNew' | 'captions' | 'keywords'> & { photo: string })[] = [];
  const failed: { path: string; reason: string }[] = [];
  for (const id of new Set((photoIds ?? photosWithOwnWords(catalogue)).flatMap((each) => pairOf(catalogue, each)))) {
    const photo = loadPhoto(catalogue, id);
    if (!photo) continue;
    const pair = pairOf(catalogue, id);
    const wanted = {
      captions: pair.flatMap((each) => captionsOfPhoto(catalogue, each)),
      keywords: ownWordsOf(catalogue, pair).keywords,
    };
    try {
      if (photo.offline) throw new UserError('It is offline.');
      const plan = await planSidecar(photo.path, photo.format, wanted, metadataOf(photo));
      if (!plan) continue;
      if (write) await writeSidecar(plan);
      sidecars.push({
        photo: photo.path,
        path: plan.path,
        isNew: plan.isNew,
        captions: plan.captions,
        keywords: plan.keywords,
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failed.push({ path: photo.path, reason: error.message });
    }
  }
  return { sidecars, failed };
}
