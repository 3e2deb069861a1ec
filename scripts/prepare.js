// Builds after `npm install`, before `npm pack`, and when npm installs Hashlight from git.
import { execSync } from 'node:child_process';

// Otherwise install.js started this install, and has more to do before a build can work.
if (!process.env.HASHLIGHT_INSTALLING) execSync('npm run --silent prestart', { stdio: 'inherit' });
