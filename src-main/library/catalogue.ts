import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { UserError } from '../system/user-error.ts';

/** The library's format, kept in SQLite's `user_version`. It covers the LanceDB tables and the thumbnails too. */
export const FORMAT_VERSION = 1;

// Ids are AUTOINCREMENT so that none is ever used twice: the other stores are keyed by them.
const SCHEMA = `
  CREATE TABLE library (model TEXT NOT NULL) STRICT;

  CREATE TABLE folders (path TEXT PRIMARY KEY) STRICT;

  -- Each folder's device and inode at the last scan, which tell an emptied folder from an empty mount point.
  CREATE TABLE seen_folders (path TEXT PRIMARY KEY, identity TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- A picture is a file's content, which its copies share. It has one embedding and one thumbnail.
  CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL
  ) STRICT;

  -- A photo is a file. It has no picture only while a lost embedding waits to be computed again.
  CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    bytes INTEGER NOT NULL,
    modified REAL NOT NULL,
    picture_id INTEGER REFERENCES pictures ON DELETE SET NULL,
    offline INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX photos_by_picture ON photos (picture_id);
  CREATE INDEX photos_by_date ON photos (modified);
  CREATE INDEX photos_offline ON photos (id) WHERE offline;

  -- A text is a caption's words, which equal captions share. It has one embedding.
  CREATE TABLE texts (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL UNIQUE) STRICT;

  -- stamp covers the file and the photos that it could name. While it holds, the file is not read again.
  CREATE TABLE caption_files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    warning TEXT
  ) STRICT;

  CREATE TABLE captions (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    text_id INTEGER NOT NULL REFERENCES texts,
    file_id INTEGER REFERENCES caption_files ON DELETE CASCADE
  ) STRICT;
  CREATE INDEX captions_by_photo ON captions (photo_id);
  CREATE INDEX captions_by_text ON captions (text_id);
  CREATE INDEX captions_by_file ON captions (file_id);

  -- With a stamp, the file itself is at fault and is left alone until it changes. Without, it is tried every time.
  CREATE TABLE skipped (path TEXT PRIMARY KEY, reason TEXT NOT NULL, stamp TEXT) STRICT;

  -- A trained pair of hash functions, which names its tables of codes by id. snapshot and heads are JSON.
  CREATE TABLE hashers (
    id TEXT PRIMARY KEY,
    method TEXT NOT NULL,
    bits INTEGER NOT NULL,
    active INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    heads TEXT NOT NULL,
    UNIQUE (method, bits)
  ) STRICT;
`;

/** Thumbnails are most of the bytes and can be made again, so they have a file of their own. */
const THUMBNAIL_SCHEMA = `
  PRAGMA thumbnails.auto_vacuum = FULL;
  PRAGMA thumbnails.journal_mode = WAL;
  PRAGMA thumbnails.synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS thumbnails.jpegs (picture_id INTEGER PRIMARY KEY, jpeg BLOB NOT NULL) STRICT;
`;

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

  constructor(folder: string, model: string) {
    this.#database = new DatabaseSync(privateFile(join(folder, 'catalogue.sqlite')));
    this.#statements = this.#database.createTagStore();
    try {
      this.#prepare(folder, model);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  #prepare(folder: string, model: string) {
    const version = this.value<number>`PRAGMA user_version`!;
    if (version > FORMAT_VERSION) {
      throw new UserError(`The library ${folder} was written by a newer Hashlight. Update Hashlight to open it.`);
    }
    this.#database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
    if (version === 0) {
      this.transaction(() => {
        this.#database.exec(`${SCHEMA} PRAGMA user_version = ${FORMAT_VERSION}`);
        this.run`INSERT INTO library VALUES (${model})`;
      });
    }
    const builtWith = this.value<string>`SELECT model FROM library`;
    if (builtWith !== model) throw new UserError(`The library ${folder} was indexed with another model, ${builtWith}.`);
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

  run(...query: Query): void {
    this.#statements.run(...query);
  }

  transaction<Result>(work: () => Result): Result {
    this.#database.exec('BEGIN');
    try {
      const result = work();
      this.#database.exec('COMMIT');
      return result;
    } finally {
      if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
    }
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
