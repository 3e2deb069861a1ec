import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path within the installed package. Source and built modules both lie two folders below its root. */
export const packageFile = (...parts: string[]): string =>
  join(fileURLToPath(import.meta.url), '..', '..', '..', ...parts);
