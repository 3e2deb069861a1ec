import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import type { Places } from '../engine/engine.ts';
import { libraryFolder, modelsFolder } from '../system/default-folders.ts';
import { packageFile } from '../system/package-file.ts';

type Manifest = Record<'version' | 'description', string>;
const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as Manifest;

/** Each module in `commands/` adds its own to this. There is no `-V`, which would swallow a search's `-Venice`. */
export const program = new Command('hashlight')
  .description(description)
  .version(version, '--version')
  .option('--library <dir>', "the library's folder (default: $HASHLIGHT_LIBRARY, or the system's data folder)")
  .option('--json', 'print JSON Lines')
  .configureHelp({ showGlobalOptions: true });

export const places = (): Places => ({ library: libraryFolder(program.opts().library), models: modelsFolder() });

export const absolute = (paths: string[]): string[] => paths.map((path) => resolve(path));
