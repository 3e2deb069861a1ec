import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { comparableName } from '../../media/file-kinds.ts';
import { UserError } from '../../system/user-error.ts';

/** The files below a data set's folder, found by how their paths end: people unpack the same archives to many depths. */
export class DatasetFiles {
  readonly root: string;
  readonly #byName: Map<string, string[]>;

  constructor(root: string, { recursive = true } = {}) {
    this.root = root;
    const entries = readdirSync(root, { recursive, encoding: 'utf8' }).filter(
      (path) => !/(^|[\\/])(\.|__MACOSX)/.test(path),
    );
    const shallowFirst = entries
      .map((path) => join(root, path))
      .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
    this.#byName = Map.groupBy(shallowFirst, (path) => comparableName(basename(path)));
  }

  /** The shallowest file whose path ends in this way, in any letter case. */
  find(ending: string): string | undefined {
    const wanted = `/${comparableName(ending)}`;
    return this.#byName.get(wanted.split('/').at(-1)!)?.find((path) => comparableName(path).endsWith(wanted));
  }

  /** The paths whose names, in lower case, match. */
  matching(name: RegExp): string[] {
    return [...this.#byName].flatMap(([key, paths]) => (name.test(key) ? paths : [])).sort();
  }

  /** The files that end in these ways, or else an error that says what is missing. */
  require(dataset: string, endings: string[]): string[] {
    const found = endings.map((ending) => this.find(ending));
    const missing = endings.filter((_, index) => !found[index]);
    if (missing.length > 0) throw this.lacks(dataset, missing);
    return found as string[];
  }

  lacks(dataset: string, missing: string[]): UserError {
    const more = missing.length > 3 ? ` and ${(missing.length - 3).toLocaleString('en')} more files` : '';
    return new UserError(`${this.root} looks like ${dataset}, but lacks ${missing.slice(0, 3).join(', ')}${more}.`);
  }

  shortName(path: string): string {
    return relative(this.root, path);
  }
}

export const readLines = async (path: string): Promise<string[]> =>
  (await readFile(path, 'utf8'))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
