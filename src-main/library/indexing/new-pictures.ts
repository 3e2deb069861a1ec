import type { Decoded, Encoder } from '../../encoders/encoder.ts';
import { stackRows } from '../../system/matrix.ts';
import type { Library } from '../library.ts';

type Embedded = Omit<Decoded, 'pixels'> & { embedding: Float32Array };

/** Embeds and stores the pictures that the library has not seen under any name. */
export class NewPictures {
  readonly #library: Library;
  readonly #encoder: Encoder;
  /** By fingerprint, so that copies which are read at the same time share one inference. */
  readonly #unsaved = new Map<string, Promise<Embedded>>();

  constructor(library: Library, encoder: Encoder) {
    this.#library = library;
    this.#encoder = encoder;
  }

  idOf(fingerprint: string): number | undefined {
    return this.#library.catalogue.value<number>`SELECT id FROM pictures WHERE fingerprint = ${fingerprint}`;
  }

  async embed(decoded: Decoded): Promise<void> {
    const { fingerprint, width, height, thumbnail } = decoded;
    if (this.idOf(fingerprint) !== undefined) return;
    const embedded =
      this.#unsaved.get(fingerprint) ??
      this.#encoder.embedPixels(decoded).then((embedding) => ({ fingerprint, width, height, thumbnail, embedding }));
    this.#unsaved.set(fingerprint, embedded);
    await embedded.catch((error: unknown) => {
      this.#unsaved.delete(fingerprint);
      throw error;
    });
  }

  async save(fingerprints: string[]): Promise<void> {
    const { catalogue, embeddings } = this.#library;
    const pictures = await Promise.all([...new Set(fingerprints)].flatMap((key) => this.#unsaved.get(key) ?? []));
    if (pictures.length === 0) return;
    const levels = await this.#encoder.levelsOf(stackRows(pictures.map(({ embedding }) => embedding)));
    const items = catalogue.transaction(() =>
      pictures.map(({ fingerprint, width, height, thumbnail, embedding }, index) => {
        const { mean, spread, hub } = levels[index]!;
        const id = catalogue.value<number>`
          INSERT INTO pictures (fingerprint, width, height, mean, spread, hub)
          VALUES (${fingerprint}, ${width}, ${height}, ${mean}, ${spread}, ${hub}) RETURNING id`!;
        catalogue.run`INSERT OR REPLACE INTO thumbnails.jpegs VALUES (${id}, ${thumbnail})`;
        return { id, embedding };
      }),
    );
    await embeddings.image.add(items);
    for (const { fingerprint } of pictures) this.#unsaved.delete(fingerprint);
  }
}
