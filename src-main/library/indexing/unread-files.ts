import { basename, dirname } from 'node:path';
import { isRawName, stemOf } from '../../media/file-kinds.ts';
import { scratchDatabase } from '../../system/scratch-database.ts';
import type { FoundFile } from '../found-file.ts';
import type { FoundPicture } from '../scanning/listing.ts';

/** Cameras use their numbers again, so a twin is expected only in a folder close by, or from the same day. */
const neighbourhoodsOf = ({ path, modified }: FoundFile) =>
  [dirname(path), dirname(dirname(path)), Math.round(modified / 864e5)].map((near) => `${near} ${stemOf(path)}`);

/** The files that an update has to read. In a first one they are the whole library, so they are not kept in memory. */
export class UnreadFiles implements Disposable {
  readonly #database = scratchDatabase(`
    CREATE TABLE files (modified REAL, name TEXT, file TEXT);
    CREATE TABLE developed (neighbourhood TEXT PRIMARY KEY) WITHOUT ROWID`);
  readonly #sql = this.#database.createTagStore();
  #hasNotedDeveloped = false;
  length = 0;

  add(file: FoundPicture): void {
    this.#sql.run`INSERT INTO files VALUES (${file.modified}, ${basename(file.path)}, ${JSON.stringify(file)})`;
    this.length++;
  }

  *newestFirst(): Generator<FoundPicture> {
    for (const { file } of this.#sql.iterate`SELECT file FROM files ORDER BY modified DESC, file ->> 'path'`)
      yield JSON.parse(file as string) as FoundPicture;
  }

  *names(): Generator<string> {
    for (const { name } of this.#sql.iterate`SELECT DISTINCT name FROM files`) yield name as string;
  }

  /** Whether one of the files may be the JPEG of this one's shot. Ask only once all have been added. */
  mayHoldTwinOf(file: FoundFile): boolean {
    // Its name says that it is developed, so it is such a file itself.
    if (!isRawName(file.path)) return true;
    if (!this.#hasNotedDeveloped) this.#noteDeveloped();
    return neighbourhoodsOf(file).some((key) => this.#sql.get`SELECT 1 FROM developed WHERE neighbourhood = ${key}`);
  }

  #noteDeveloped() {
    for (const { name, file } of this.#sql.iterate`SELECT name, file FROM files`) {
      if (isRawName(name as string)) continue;
      for (const key of neighbourhoodsOf(JSON.parse(file as string) as FoundFile))
        this.#sql.run`INSERT OR IGNORE INTO developed VALUES (${key})`;
    }
    this.#hasNotedDeveloped = true;
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
