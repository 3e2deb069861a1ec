// Installs the dependencies if they are missing or out of date. It runs on a fresh clone, so on Node 20 and nothing else.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} file */
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function install() {
  console.error("Installing Hashlight's dependencies…");
  const env = { ...process.env, HASHLIGHT_INSTALLING: '1' };
  execSync('npm install --no-save --include=dev --loglevel=error', { stdio: 'inherit', env });
}

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) install();
// Before Node 20.19, npm leaves out the bundler's native package. By now Hashlight's own Node is on the PATH.
await import('vite').catch(install);
