// Every benchmark of speed, in turn.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

for (const name of ['indexing', 'upkeep', 'search', 'recall', 'window']) {
  console.log(`\n# ${name}\n`);
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`)], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
