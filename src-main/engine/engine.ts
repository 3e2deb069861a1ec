import { homedir } from 'node:os';
import { join } from 'node:path';
import { Encoder, workersForIndexing } from '../encoders/encoder.ts';
import { isModelReady, modelFolderIn, prepareModel } from '../encoders/model-folder.ts';
import { addFolders, rootsOf } from '../library/folders.ts';
import { Hashers } from '../library/hashers.ts';
import { openLibrary } from '../library/library.ts';
import {
  captionsOfPhoto,
  newestPhotos,
  photosById,
  problemsOf,
  summarise,
  thumbnailOfPhoto,
} from '../library/photo-queries.ts';
import { isTrainingDue, type TrainingOptions, trainLibrary } from '../library/train-library.ts';
import { updateLibrary } from '../library/update-library.ts';
import { Searcher } from '../search/searcher.ts';
import { UserError } from '../system/user-error.ts';
import { Jobs } from './jobs.ts';

export interface Places {
  library: string;
  models: string;
}

export type Engine = Awaited<ReturnType<typeof openEngine>>;

/** Searches have workers of their own, so that they never queue behind indexing. */
const SEARCH_WORKERS = 2;

/** Everything that Hashlight can do with one library, wired together. The caller must hold the library's lock. */
export async function openEngine(places: Places) {
  await using opened = new AsyncDisposableStack();
  const model = modelFolderIn(places.models);
  const library = opened.use(await openLibrary(places.library));
  const { catalogue } = library;
  const hashers = opened.use(new Hashers(library));
  const searchEncoder = opened.use(new Encoder(model, SEARCH_WORKERS));
  const searcher = new Searcher(library, hashers, searchEncoder);
  const jobs = opened.use(new Jobs());
  const parts = opened.move();

  return {
    jobs,

    status() {
      const active = hashers.active();
      return {
        ...summarise(catalogue),
        hashing: { method: active?.method ?? 'none', bits: active?.bits ?? 0 },
        codeLengths: hashers.list().map(({ bits }) => bits),
        library: places.library,
        modelReady: isModelReady(model),
        job: jobs.current(),
      };
    },

    /** Adds folders and updates the library. With none given and none known, it adds the user's Pictures. */
    async index({ folders, train }: { folders: string[]; train: boolean }) {
      const isFirst = folders.length === 0 && rootsOf(catalogue).length === 0;
      await addFolders(catalogue, isFirst ? [join(homedir(), 'Pictures')] : folders);
      return jobs.start(async (task) => {
        await prepareModel(model, task);
        {
          await using encoder = new Encoder(model, workersForIndexing());
          await updateLibrary(library, encoder, task);
        }
        if (train && (await isTrainingDue(library, hashers)))
          await trainLibrary(library, hashers, { warm: true }, task);
        await hashers.catchUp(task);
      });
    },

    train: (options: TrainingOptions) => jobs.start((task) => trainLibrary(library, hashers, options, task)),

    prepareModel: () => jobs.start((task) => prepareModel(model, task)),

    findPhotos: searcher.findPhotos.bind(searcher),

    describe(...question: Parameters<Searcher['describe']>) {
      if (!isModelReady(model))
        throw new UserError('The model is not ready yet. It is downloaded when a folder is indexed.');
      return searcher.describe(...question);
    },

    newestPhotos: (count: number) => newestPhotos(catalogue, count),

    captionsOf: (photoId: number) => captionsOfPhoto(catalogue, photoId),

    problems: () => problemsOf(catalogue),

    thumbnail: (photoId: number) => thumbnailOfPhoto(catalogue, photoId),

    /** The thumbnail stands in for an original that cannot be read just now. */
    async preview(photoId: number) {
      const [photo] = photosById(catalogue, [photoId]);
      return photo && searchEncoder.preview(photo.path).catch(() => thumbnailOfPhoto(catalogue, photoId));
    },

    [Symbol.asyncDispose]: () => parts.disposeAsync(),
  };
}
