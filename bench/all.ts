// Every benchmark of speed, in turn.
import { spawnSync } from 'node:child_process';

for (const name of ['indexing', 'upkeep', 'search', 'recall', 'window']) {
  console.log(`\n# ${name}\n`);
  const { status } = spawnSync(`npm run --silent bench:${name}`, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exitCode = 1;
}
