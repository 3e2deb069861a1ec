import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Connection } from '@lancedb/lancedb';
import { MODEL_ID } from '../encoders/model-folder.ts';
import type { Modality } from '../hashing/modality.ts';
import { Catalogue, damagedStore } from './catalogue.ts';
import { EmbeddingStore } from './embedding-store.ts';

/**
 * A library's stores. They share no transactions, so an item's id is taken in the catalogue first, its thumbnail and
 * embedding are written next, and only then does a photo point to it. Indexing mends whatever a crash leaves between.
 */
export interface Library extends Disposable {
  catalogue: Catalogue;
  vectors: Connection;
  /** `image` is keyed by the catalogue's pictures, and `text` by its texts. */
  embeddings: Record<Modality, EmbeddingStore>;
}

/** The caller must hold the library's lock. */
export async function openLibrary(folder: string): Promise<Library> {
  using opened = new DisposableStack();
  const catalogue = opened.use(new Catalogue(folder, MODEL_ID));
  const vectorFolder = join(folder, 'vectors');
  mkdirSync(vectorFolder, { recursive: true, mode: 0o700 });
  const vectors = opened.adopt(await connect(vectorFolder), (connection) => connection.close());
  const [image, text] = await Promise.all([
    EmbeddingStore.open(vectors, 'embeddings-image'),
    EmbeddingStore.open(vectors, 'embeddings-text'),
  ]).catch((cause: unknown) => {
    throw damagedStore(vectorFolder, cause);
  });
  const stores = opened.move();
  return { catalogue, vectors, embeddings: { image, text }, [Symbol.dispose]: () => stores.dispose() };
}
