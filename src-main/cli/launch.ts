import { constants } from 'node:os';
import { cannotSpawn, spawnHashlight, whyItCannotRun } from '../system/engine-process.ts';
import { packageFile } from '../system/package-file.ts';

function end(code: number, problem?: string) {
  if (problem) console.error(`hashlight: ${problem}`);
  process.exit(code);
}

// The engine needs node:sqlite and Float16Array, and is tested on one Node: the one in its own dependencies.
spawnHashlight(packageFile(), process.argv.slice(2))
  .on('exit', (code, signal) => end(code ?? 128 + constants.signals[signal!], whyItCannotRun({ code, signal })))
  .on('error', (error) => end(1, cannotSpawn(error)));
