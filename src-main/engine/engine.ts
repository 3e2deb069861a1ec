import { Encoder } from '../encoders/encoder.ts';
import { isModelReady, modelFolderIn } from '../encoders/model-folder.ts';
import { Hashers } from '../library/hashers.ts';
import { refreshStale } from '../library/indexing/refresh-stale.ts';
import { embedCaptions } from '../library/indexing/update-captions.ts';
import { changeOwnWords, type OwnWords } from '../library/kept/own-words.ts';
import { openLibrary } from '../library/library.ts';
import { photosById, thumbnailOfPhoto } from '../library/photo-queries.ts';
import { recall } from '../library/settings.ts';
import { summarise } from '../library/summary.ts';
import type { TrainingOptions } from '../library/train-library.ts';
import { Describer } from '../search/describer.ts';
import { Searcher } from '../search/searcher.ts';
import { UNWATCHED } from '../system/progress.ts';
import { UserError } from '../system/user-error.ts';
import { Jobs } from './jobs.ts';
import { Upkeep } from './upkeep.ts';

export interface Places {
  library: string;
  models: string;
}

export type Engine = Awaited<ReturnType<typeof openEngine>>;

/** Previews and pictures to search with have workers of their own, so that they queue behind no indexing. */
const PICTURE_WORKERS = 2;

/** The parts that work on one library, wired together. The caller must hold the library's lock. */
export async function openEngine(places: Places, searchEncoder: Encoder) {
  await using opened = new AsyncDisposableStack();
  const model = modelFolderIn(places.models);
  const library = opened.use(await openLibrary(places.library));
  const { catalogue } = library;
  const hashers = opened.use(new Hashers(library));
  const pictureEncoder = opened.use(new Encoder(model, PICTURE_WORKERS));
  const upkeep = opened.use(new Upkeep(library, hashers, model));
  /** Jobs that only read the library, and so need not wait for indexing. */
  const errands = opened.use(new Jobs());
  const parts = opened.move();

  /** Makes the user's new words count at once. */
  async function absorbWords() {
    await refreshStale(catalogue);
    const typed = catalogue.column<number>`SELECT id FROM own_words JOIN texts USING (text) WHERE kind = 'caption'`;
    if (isModelReady(model)) await embedCaptions(library, searchEncoder, UNWATCHED, [...new Set(typed)]);
  }

  return {
    model,
    library,
    catalogue,
    hashers,
    upkeep,
    errands,
    /** For words and pictures that are wanted now and then, and not for the sake of indexing. */
    encoder: pictureEncoder,
    searcher: new Searcher({ library, hashers }, searchEncoder),
    describer: new Describer({ library, hashers }, searchEncoder),
    absorbWords,

    status() {
      const active = hashers.active();
      return {
        ...summarise(catalogue),
        revision: library.traits.revision,
        hashing: { method: active?.method ?? 'none', bits: active?.bits ?? 0 },
        codes: hashers.list().map(({ method, bits, active }) => ({ method, bits, active })),
        keywordLearning: recall(catalogue, 'keywordLearning'),
        library: places.library,
        modelReady: isModelReady(model),
        paused: upkeep.paused,
        job: upkeep.jobs.current(),
      };
    },

    learnKeywords: (options: TrainingOptions) =>
      upkeep.jobs.start('keywords', async (task) => {
        const { learnKeywords } = await import('../search/learn-keywords.ts');
        await learnKeywords({ library, hashers }, searchEncoder, options, task);
      }),

    embedPicture(picture: Uint8Array) {
      if (!isModelReady(model))
        throw new UserError('The model is not ready yet. It is downloaded when a folder is indexed.');
      return pictureEncoder.embedPicture(picture);
    },

    async changeWords(photoIds: number[], change: Record<'add' | 'remove', OwnWords>) {
      changeOwnWords(catalogue, photoIds, change);
      await absorbWords();
    },

    /** The thumbnail stands in for an original that cannot be read just now. */
    async preview(photoId: number, side: number) {
      const [photo] = photosById(catalogue, [photoId]);
      const rendered = photo?.offline === false && pictureEncoder.renderJpeg(photo.path, side).catch(() => undefined);
      return (await rendered) || thumbnailOfPhoto(catalogue, photoId);
    },

    [Symbol.asyncDispose]: () => parts.disposeAsync(),
  };
}
