import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const MOST_BYTES = 2 ** 20;
const LONGEST_LINE = 2_000;

export type Log = ReturnType<typeof logIn>;

/** Once the file is full it becomes the one old log, so the two never take much more than 2 MB. */
export function logIn(folder: string) {
  const file = join(folder, 'hashlight.log');
  function write(line: string) {
    try {
      mkdirSync(folder, { recursive: true });
      const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      if (size > MOST_BYTES) renameSync(file, join(folder, 'hashlight.old.log'));
      appendFileSync(file, `${new Date().toISOString()} ${line.slice(0, LONGEST_LINE)}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not take the window down as well.
    }
  }
  return { file, write };
}
