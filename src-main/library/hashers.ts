import { randomUUID } from 'node:crypto';
import { MODALITIES, type Modality, perModality } from '../hashing/modality.ts';
import { headsFromJson, headsToJson } from '../hashing/stored-heads.ts';
import { trainInWorker } from '../hashing/train-in-worker.ts';
import { LIBRARY_PRESET } from '../hashing/ucgkanh/settings.ts';
import type { Task } from '../system/progress.ts';
import { Random } from '../system/random.ts';
import { CodeIndex, codeTableName } from './code-index.ts';
import type { Library } from './library.ts';
import { SAMPLE_SIZE, sampleForTraining } from './training-sample.ts';

export interface Hasher {
  id: string;
  method: string;
  bits: number;
  /** Everyday search uses the one that is active. The others serve `--rank hash`. */
  active: boolean;
  /** How many items of each kind the library held at training, and the highest id among them. */
  trainedOn: Record<Modality, { count: number; lastId: number }>;
}

export interface TrainingOptions {
  bits?: number;
  seed?: number;
  /** Whether everyday search is to use the new codes. By default it is. */
  activate?: boolean;
}

/** Training is due again when this share of what it saw has been added since. */
const GROWTH = 0.25;

/** A library's trained hash functions, at most one for each code length, with their codes. */
export class Hashers implements AsyncDisposable {
  readonly #library: Library;
  readonly #indexes = new Map<string, CodeIndex>();

  constructor(library: Library) {
    this.#library = library;
  }

  list(): Hasher[] {
    type Row = Omit<Hasher, 'active' | 'trainedOn'> & { active: number; trainedOn: string };
    const rows = this.#library.catalogue.all<Row>`
      SELECT id, method, bits, active, trained_on AS trainedOn FROM hashers ORDER BY bits`;
    return rows.map((row) => ({
      ...row,
      active: row.active === 1,
      trainedOn: JSON.parse(row.trainedOn) as Hasher['trainedOn'],
    }));
  }

  active(): Hasher | undefined {
    return this.list().find(({ active }) => active);
  }

  /** The active hasher, unless the library has so outgrown its training that a shortlist would miss good matches. */
  trustedFor(modality: Modality): Hasher | undefined {
    const hasher = this.active();
    const size = Math.min(this.#library.embeddings[modality].table.ids.length, SAMPLE_SIZE);
    return hasher && 4 * hasher.trainedOn[modality].count >= size ? hasher : undefined;
  }

  indexOf({ id, bits }: Hasher): CodeIndex {
    const heads = () =>
      headsFromJson(this.#library.catalogue.value<string>`SELECT heads FROM hashers WHERE id = ${id}`!);
    if (!this.#indexes.has(id)) this.#indexes.set(id, new CodeIndex(this.#library, { id, bits, heads }));
    return this.#indexes.get(id)!;
  }

  isTrainingDue(): boolean {
    const hasher = this.active();
    if (!hasher) return true;
    return MODALITIES.some((modality) => {
      const { count, lastId } = hasher.trainedOn[modality];
      return this.#library.embeddings[modality].table.ids.filter((id) => id > lastId).length > GROWTH * count;
    });
  }

  /** Encodes what has been added since training, so that no search has to. */
  async catchUp(task: Task): Promise<void> {
    const hasher = this.active();
    if (hasher) for (const modality of MODALITIES) await this.indexOf(hasher).catchUp(modality, task);
  }

  /** Search goes on with the old codes until all the new ones are written. An empty library has nothing to learn. */
  async train(options: TrainingOptions, task: Task): Promise<void> {
    const { catalogue, embeddings } = this.#library;
    if (embeddings.image.table.ids.length === 0) return;
    const { bits = this.active()?.bits ?? LIBRARY_PRESET.bits, seed = 0 } = options;
    const trainedOn = perModality((modality) => {
      const { ids } = embeddings[modality].table;
      return { count: ids.length, lastId: ids.reduce((a, b) => Math.max(a, b), 0) };
    });

    task.report({ stage: 'train', done: 0, total: 0 });
    const heads = await trainInWorker(await sampleForTraining(this.#library, new Random(seed)), bits, seed, task);
    const id = randomUUID();
    const index = new CodeIndex(this.#library, { id, bits, heads: () => heads });
    this.#indexes.set(id, index);
    try {
      for (const modality of MODALITIES) await index.catchUp(modality, task);
      const active = options.activate !== false || this.active()?.bits === bits;
      catalogue.transaction(() => {
        if (active) catalogue.run`UPDATE hashers SET active = 0`;
        catalogue.run`
          INSERT OR REPLACE INTO hashers (id, method, bits, active, trained_on, heads)
          VALUES (${id}, 'ucgkanh', ${bits}, ${Number(active)}, ${JSON.stringify(trainedOn)}, ${headsToJson(heads)})`;
      });
    } finally {
      await this.#dropUnlisted();
    }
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
