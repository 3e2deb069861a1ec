import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { GRAPH_FILES, SIGLIP } from '../encoders/models.ts';
import type { Modality } from '../hashing/modality.ts';

/** Embeddings by the SHA-256 of what was embedded, so that a data set can move, or be split anew, at no cost. */
export class FeatureCache implements Disposable {
  readonly #database: DatabaseSync;
  readonly #sql: ReturnType<DatabaseSync['createTagStore']>;

  constructor(folder: string, models = [SIGLIP]) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const versions = models.flatMap(({ id, graphs }) => [
      id,
      Object.fromEntries(graphs.map((graph) => [graph, GRAPH_FILES[graph]])),
    ]);
    const encoder = hash('sha256', JSON.stringify(versions)).slice(0, 12);
    // Several evaluations may run at once.
    this.#database = new DatabaseSync(join(folder, `features-${encoder}.sqlite`), { timeout: 60_000 });
    this.#database.exec(`
      PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS features (content TEXT PRIMARY KEY, float16 BLOB NOT NULL) STRICT`);
    this.#sql = this.#database.createTagStore();
  }

  /** Always as float16 gives it back, so that a first run and a later one agree to the bit. */
  async get(modality: Modality, sha256: string, embed: () => Promise<Float32Array>): Promise<Float32Array> {
    const content = `${modality} ${sha256}`;
    let bytes = this.#sql.get`SELECT float16 FROM features WHERE content = ${content}`?.float16 as
      Uint8Array | undefined;
    if (!bytes) {
      bytes = new Uint8Array(new Float16Array(await embed()).buffer);
      this.#sql.run`INSERT OR IGNORE INTO features VALUES (${content}, ${bytes})`;
    }
    return new Float32Array(new Float16Array(new Uint8Array(bytes).buffer));
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
