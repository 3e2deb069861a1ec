import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { UserError } from '../system/user-error.ts';
import { FORMAT_VERSION, SCHEMA, TEMPORARY_SCHEMA, THUMBNAIL_SCHEMA } from './schema.ts';

/** For a store that can be made again. That takes hours in a large library, so it is the user who decides. */
export const damagedStore = (path: string, cause: unknown): UserError =>
  new UserError(`Cannot open ${path}. If it is damaged, delete it and index again: only time is lost.`, { cause });

type Query = [sql: TemplateStringsArray, ...values: SQLInputValue[]];

/** SQLite gives its journals the permissions of the database file. */
function privateFile(path: string): string {
  closeSync(openSync(path, 'a', 0o600));
  return path;
}

/** The SQLite side of a library. Queries are tagged templates, so a value is always bound and never spliced in. */
export class Catalogue implements Disposable {
  readonly #database: DatabaseSync;
  readonly #statements: ReturnType<DatabaseSync['createTagStore']>;

  constructor(folder: string) {
    this.#database = new DatabaseSync(privateFile(join(folder, 'catalogue.sqlite')));
    this.#statements = this.#database.createTagStore();
    try {
      this.#prepare(folder);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  #prepare(folder: string) {
    const version = this.value<number>`PRAGMA user_version`!;
    if (version > FORMAT_VERSION) {
      throw new UserError(`The library ${folder} was written by a newer Hashlight. Update Hashlight to open it.`);
    }
    if (version > 0 && version < FORMAT_VERSION) {
      throw new UserError(
        `The library ${folder} is in a format from before the first release. Delete it, and index again.`,
      );
    }
    this.#database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
    if (version === 0) this.transaction(() => this.execute(`${SCHEMA} PRAGMA user_version = ${FORMAT_VERSION}`));
    this.execute(TEMPORARY_SCHEMA);
    const thumbnails = privateFile(join(folder, 'thumbnails.sqlite'));
    try {
      this.run`ATTACH ${thumbnails} AS thumbnails`;
      this.#database.exec(THUMBNAIL_SCHEMA);
    } catch (cause) {
      throw damagedStore(thumbnails, cause);
    }
  }

  all<Row>(...query: Query): Row[] {
    return this.#statements.all(...query) as Row[];
  }

  get<Row>(...query: Query): Row | undefined {
    return this.#statements.get(...query) as Row | undefined;
  }

  /** The first column of every row. */
  column<Value>(...query: Query): Value[] {
    return this.#statements.all(...query).map((row) => Object.values(row)[0] as Value);
  }

  /** The first column of the first row. */
  value<Value>(...query: Query): Value | undefined {
    return this.column<Value>(...query)[0];
  }

  /** A single value that is JSON. For a long list, `json_group_array` is several times faster than rows. */
  json<Value>(...query: Query): Value {
    return JSON.parse(this.value<string>(...query) ?? 'null') as Value;
  }

  run(...query: Query): void {
    this.#statements.run(...query);
  }

  /** For statements with no values. */
  execute(sql: string): void {
    this.#database.exec(sql);
  }

  /** One within another is part of it. */
  transaction<Result>(work: () => Result): Result {
    if (this.#database.isTransaction) return work();
    this.#database.exec('BEGIN');
    try {
      const result = work();
      this.#database.exec('COMMIT');
      return result;
    } finally {
      if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
    }
  }

  /** Leaves no trace of deleted rows in the journals, which otherwise keep their largest size. */
  emptyJournals(): void {
    this.execute('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
