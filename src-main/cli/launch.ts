import { constants } from 'node:os';
import { spawnHashlight } from '../system/engine-process.ts';
import { packageFile } from '../system/package-file.ts';

// The engine needs node:sqlite and Float16Array, and is tested on one Node: the one in its own dependencies.
spawnHashlight(packageFile(), process.argv.slice(2), 'inherit')
  .on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]))
  .on('error', ({ message }) => {
    console.error(
      `hashlight: Its own Node cannot start (${message}). Install Hashlight again, with install scripts allowed.`,
    );
    process.exit(1);
  });
