import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** What a launch asks for. Paths are absolute, since a second launch hands this to the first. */
export interface LaunchRequest {
  library?: string;
  folders: string[];
}

/** Reads `[--library DIR] [FOLDER…]`. Any other option is Chromium's. */
export function readLaunchRequest(): LaunchRequest {
  const args = process.argv.slice(1);
  const { values, positionals } = parseArgs({ args, options: { library: { type: 'string' } }, strict: false });
  return {
    library: typeof values.library === 'string' ? resolve(values.library) : undefined,
    // Run from a checkout, Electron's first argument is the app itself.
    folders: positionals.slice(process.defaultApp ? 1 : 0).map((path) => resolve(path)),
  };
}
