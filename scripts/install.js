// Installs the dependencies if they are missing or out of date. It runs on a fresh clone, so on Node 20 and nothing else.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} file */
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.error("Installing Hashlight's dependencies…");
  const install = () => execSync('npm install --no-save --include=dev --loglevel=error', { stdio: 'inherit' });
  install();
  // npm leaves out native packages that want a newer Node than it runs on. By now Hashlight's own is on the PATH.
  install();
}
