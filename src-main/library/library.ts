import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Connection } from '@lancedb/lancedb';
import { MODEL_ID } from '../encoders/model-folder.ts';
import type { Modality } from '../hashing/modality.ts';
import { Catalogue, damagedStore } from './catalogue.ts';
import { EmbeddingStore } from './embedding-store.ts';
import { PhotoTraits } from './photo-traits.ts';
import { recall, remember } from './settings.ts';

/**
 * A library's stores. They share no transactions, so an item's id is taken in the catalogue first, its thumbnail and
 * embedding are written next, and only then does a photo point to it. Indexing mends whatever a crash leaves between.
 */
export interface Library extends Disposable {
  folder: string;
  catalogue: Catalogue;
  traits: PhotoTraits;
  vectors: Connection;
  /** `image` is keyed by the catalogue's pictures, and `text` by its texts. */
  embeddings: Record<Modality, EmbeddingStore>;
}

/** The caller must hold the library's lock. */
export async function openLibrary(folder: string): Promise<Library> {
  using opened = new DisposableStack();
  const catalogue = opened.use(new Catalogue(folder));
  const vectorFolder = join(folder, 'vectors');
  adoptModel(catalogue, vectorFolder);
  mkdirSync(vectorFolder, { recursive: true, mode: 0o700 });
  const vectors = opened.adopt(await connect(vectorFolder), (connection) => connection.close());
  const [image, text] = await Promise.all([
    EmbeddingStore.open(vectors, 'embeddings-image'),
    EmbeddingStore.open(vectors, 'embeddings-text'),
  ]).catch((cause: unknown) => {
    throw damagedStore(vectorFolder, cause);
  });
  const stores = opened.move();
  return {
    folder,
    catalogue,
    traits: new PhotoTraits(catalogue),
    vectors,
    embeddings: { image, text },
    [Symbol.dispose]: () => stores.dispose(),
  };
}

/** Another model's embeddings and codes are of no use. The next indexing makes them anew, and all else stays. */
function adoptModel(catalogue: Catalogue, vectorFolder: string) {
  if (recall(catalogue, 'model') === MODEL_ID) return;
  catalogue.run`DELETE FROM hashers`;
  for (const learnt of ['keywordModel', 'keywordLearning'] as const) remember(catalogue, learnt, null);
  rmSync(vectorFolder, { recursive: true, force: true });
  remember(catalogue, 'model', MODEL_ID);
}
