import { randomUUID } from 'node:crypto';
import { EMBEDDING_SIZE } from '../encoders/encoder.ts';
import type { Heads } from '../hashing/hash-functions.ts';
import { chooseCodes, type CodeKind } from '../hashing/methods.ts';
import { MODALITIES, type Modality } from '../hashing/modality.ts';
import { EXTRA_BITS, type Refiner } from '../hashing/refiner.ts';
import { headsFromJson, headsToJson } from '../hashing/stored-heads.ts';
import { matrixOf } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { CodeIndex, codeTableName } from './code-index.ts';
import type { Sizes, Snapshot } from './library-snapshot.ts';
import type { Library } from './library.ts';
import { SAMPLE_SIZE } from './training-sample.ts';

export interface Hasher extends CodeKind {
  id: string;
  trainedOn: Sizes;
  /** Its images' codes go on with a refiner's bits. */
  isRefined: boolean;
}

/** A library's trained hash functions, at most one for each method and code length, with their codes. */
export class Hashers implements AsyncDisposable {
  readonly #library: Library;
  readonly #indexes = new Map<string, CodeIndex>();

  constructor(library: Library) {
    this.#library = library;
  }

  list(): Hasher[] {
    type Row = Omit<Hasher, 'active' | 'isRefined' | 'trainedOn'> & {
      active: number;
      isRefined: number;
      trainedOn: string;
    };
    const rows = this.#library.catalogue.all<Row>`
      SELECT id, method, bits, active, snapshot -> 'sizes' AS trainedOn, id IN (SELECT hasher_id FROM refiners) AS isRefined
      FROM hashers ORDER BY bits, method`;
    return rows.map((row) => ({
      ...row,
      active: row.active === 1,
      isRefined: row.isRefined === 1,
      trainedOn: JSON.parse(row.trainedOn) as Sizes,
    }));
  }

  /** The one that everyday search uses. The others serve `--rank hash`. */
  active(): Hasher | undefined {
    return chooseCodes(this.list(), { method: 'ucgkanh' });
  }

  /** False once the library has so outgrown a hasher's training that a shortlist would miss good matches. */
  isTrusted({ trainedOn }: Hasher, modality: Modality): boolean {
    return 4 * trainedOn[modality].count >= Math.min(this.#library.embeddings[modality].table.ids.length, SAMPLE_SIZE);
  }

  headsOf({ id }: Hasher): Heads {
    return headsFromJson(this.#library.catalogue.value<string>`SELECT heads FROM hashers WHERE id = ${id}`!);
  }

  snapshotOf({ id }: Hasher): Snapshot {
    return JSON.parse(
      this.#library.catalogue.value<string>`SELECT snapshot FROM hashers WHERE id = ${id}`!,
    ) as Snapshot;
  }

  indexOf(hasher: Hasher): CodeIndex {
    const { id, bits } = hasher;
    if (!this.#indexes.has(id)) {
      const refiner = hasher.isRefined ? this.#refinerOf(hasher) : undefined;
      this.#indexes.set(id, new CodeIndex(this.#library, { id, bits, heads: () => this.headsOf(hasher), refiner }));
    }
    return this.#indexes.get(id)!;
  }

  #refinerOf({ id }: Hasher): Refiner {
    const { decoder, projection } = this.#library.catalogue.get<Record<keyof Refiner, Uint8Array>>`
      SELECT decoder, projection FROM refiners WHERE hasher_id = ${id}`!;
    return { decoder: matrixOf(decoder, EMBEDDING_SIZE), projection: matrixOf(projection, EXTRA_BITS) };
  }

  /** Encodes what has been added since training, so that no search has to. */
  async catchUp(task: Task): Promise<void> {
    const hasher = this.active();
    if (hasher) for (const modality of MODALITIES) await this.indexOf(hasher).catchUp(modality, task);
  }

  /** Takes the place of any of this method and length. Search goes on with the old codes until all the new are written. */
  async replace(
    { heads, refiner }: { heads: Heads; refiner?: Refiner },
    snapshot: Snapshot,
    { method, active }: Omit<CodeKind, 'bits'>,
    task: Task,
  ): Promise<void> {
    const [id, bits] = [randomUUID(), heads.image.bias.columns];
    const index = new CodeIndex(this.#library, { id, bits, heads: () => heads, refiner });
    this.#indexes.set(id, index);
    try {
      for (const modality of MODALITIES) await index.catchUp(modality, task);
      const { catalogue } = this.#library;
      this.#commit(id, active, () => {
        catalogue.run`
          INSERT OR REPLACE INTO hashers (id, method, bits, active, snapshot, heads)
          VALUES (${id}, ${method}, ${bits}, 0, ${JSON.stringify(snapshot)}, ${headsToJson(heads)})`;
        if (refiner)
          catalogue.run`INSERT INTO refiners VALUES (${id}, ${refiner.decoder.data}, ${refiner.projection.data})`;
      });
    } finally {
      await this.#dropUnlisted();
    }
  }

  /** Records that a hasher is still the best for the library as it is now. */
  confirm({ id }: Hasher, snapshot: Snapshot, active: boolean): void {
    this.#commit(
      id,
      active,
      () => this.#library.catalogue.run`UPDATE hashers SET snapshot = ${JSON.stringify(snapshot)} WHERE id = ${id}`,
    );
  }

  #commit(id: string, active: boolean, write: () => void) {
    const { catalogue } = this.#library;
    catalogue.transaction(() => {
      write();
      if (active)
        catalogue.run`UPDATE hashers SET active = (id = ${id}) WHERE method = (SELECT method FROM hashers WHERE id = ${id})`;
    });
  }

  /** Drops the codes of hashers that were replaced, or whose training never finished. */
  async #dropUnlisted() {
    const listed = this.list().map(({ id }) => id);
    for (const [id, index] of this.#indexes) {
      if (listed.includes(id)) continue;
      this.#indexes.delete(id);
      await index.close();
    }
    const wanted = listed.flatMap((id) => MODALITIES.map((modality) => codeTableName(id, modality)));
    for (const name of (await this.#library.vectors.listTables()).tables) {
      if (name.startsWith('codes-') && !wanted.includes(name)) await this.#library.vectors.dropTable(name);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#indexes.values().map((index) => index.close()));
  }
}
