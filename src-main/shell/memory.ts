import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf } from '../system/user-error.ts';
import type { Log } from './log-file.ts';

export const layoutSchema = z.record(z.string(), z.union([z.number(), z.boolean()]));

const schema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }).optional(),
  maximized: z.boolean().default(false),
  /** The last that was chosen in the window. */
  library: z.string().optional(),
  /** The latest first. */
  recentLibraries: z.string().array().default([]),
  layout: layoutSchema.default({}),
});

type Kept = z.infer<typeof schema>;

/** What the shell keeps between launches. None of it is precious, so a damaged file counts as none. */
export class Memory {
  kept: Readonly<Kept>;
  readonly #file: string;
  readonly #log: Log;

  constructor(file: string, log: Log) {
    this.#file = file;
    this.#log = log;
    try {
      this.kept = schema.parse(JSON.parse(readFileSync(file, 'utf8')));
    } catch {
      this.kept = schema.parse({});
    }
  }

  /** It writes at once, since the app may be quitting. */
  keep(change: Partial<Kept>): void {
    this.kept = { ...this.kept, ...change };
    try {
      writeFileSync(`${this.#file}.part`, JSON.stringify(this.kept), { mode: 0o600 });
      renameSync(`${this.#file}.part`, this.#file);
    } catch (error) {
      this.#log.write(messageOf(error));
    }
  }
}
