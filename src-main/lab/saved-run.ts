import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Heads } from '../hashing/hash-functions.ts';
import { type Modality, perModality } from '../hashing/modality.ts';
import { headsFromJson, headsToJson } from '../hashing/stored-heads.ts';
import { replaceFile } from '../system/replace-file.ts';
import { UserError } from '../system/user-error.ts';
import type { Dataset } from './datasets/dataset.ts';
import type { Results } from './results.ts';
import type { Retrieval } from './retrieval.ts';

const RUN_FORMAT = 1;

/** A pair as a person sees it. Sets of features have neither a path nor a text. */
export interface Item {
  /** Its position in the data set. */
  pair: number;
  path?: string;
  text?: string;
  labels: string[];
}

type Codes = NonNullable<Retrieval['codes']>;
type SavedSplit = Record<'query' | 'database', Item[]> & { train: number[] };

/** What an evaluation keeps in its folder: enough to read its results and reopen its case study, with no data set. */
export class SavedRun {
  readonly folder: string;
  #split?: SavedSplit;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Refuses a folder with anything in it, so that no earlier run, or anything else, is written over. */
  async create(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    if ((await readdir(this.folder)).length > 0)
      throw new UserError(`${this.folder} is not empty. Choose a new folder for the run.`);
  }

  saveSplit({ image, text, labels, split }: Dataset): Promise<void> {
    const itemOf = (pair: number): Item => ({
      pair,
      path: Array.isArray(image) ? image[pair] : undefined,
      text: Array.isArray(text) ? text[pair] : undefined,
      labels: labels[pair]!,
    });
    const saved: SavedSplit = {
      query: split.query.map(itemOf),
      database: split.database.map(itemOf),
      train: split.train,
    };
    return this.#write('split.json', JSON.stringify(saved));
  }

  async readSplit(): Promise<SavedSplit> {
    return (this.#split ??= JSON.parse(await this.#read('split.json')) as SavedSplit);
  }

  saveResults(results: Results): Promise<void> {
    return this.#write('results.json', JSON.stringify({ format: RUN_FORMAT, ...results }, null, 1));
  }

  async readResults(): Promise<Results> {
    const saved = JSON.parse(await this.#read('results.json')) as Results & { format?: number };
    if (saved.format !== RUN_FORMAT)
      throw new UserError(`${this.folder} was not written by this version of Hashlight.`);
    return saved;
  }

  async saveCodes(name: string, heads: Heads, codes: Codes): Promise<void> {
    const encoded = (part: keyof Codes) =>
      perModality((modality) => Buffer.from(codes[part][modality]).toString('base64'));
    await this.#write(`${name}.heads.json`, headsToJson(heads));
    await this.#write(`${name}.codes.json`, JSON.stringify({ query: encoded('query'), database: encoded('database') }));
  }

  async readCodes(name: string): Promise<{ heads: Heads; codes: Codes }> {
    const saved = JSON.parse(await this.#read(`${name}.codes.json`)) as Record<keyof Codes, Record<Modality, string>>;
    const decoded = (part: keyof Codes) => perModality((modality) => Buffer.from(saved[part][modality], 'base64'));
    return {
      heads: headsFromJson(await this.#read(`${name}.heads.json`)),
      codes: { query: decoded('query'), database: decoded('database') },
    };
  }

  /** The database's features, row after row. They are worked out when they are first asked for, and then kept. */
  async databaseFeatures(modality: Modality, workOut: () => Promise<Float32Array>): Promise<Float16Array> {
    const file = join(this.folder, `database-${modality}.float16`);
    if (!existsSync(file)) await replaceFile(file, new Float16Array(await workOut()));
    const { buffer, byteOffset, length } = await readFile(file);
    return new Float16Array(buffer, byteOffset, length / 2);
  }

  #write(name: string, content: string) {
    return replaceFile(join(this.folder, name), content);
  }

  #read(name: string) {
    return readFile(join(this.folder, name), 'utf8').catch(() => {
      throw new UserError(`${this.folder} is not a whole evaluation run: it lacks ${name}.`);
    });
  }
}

export const codesName = ({ method, bits }: { method: string; bits: number | null }): string => `${method}-${bits}`;
