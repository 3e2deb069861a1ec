// Opens the app from a checkout. Where it cannot have a window, it serves the same interface to a browser.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { spawnHashlight } from '../src-main/system/engine-process.ts';
import { packageFile } from '../src-main/system/package-file.ts';

const require = createRequire(import.meta.url);

// npm runs scripts in the package's folder, and says where the user was.
process.chdir(process.env.INIT_CWD ?? '.');
const folders = process.argv.slice(2).map((folder) => resolve(folder));

// npm passes a signal to its shell, and the shell does not pass it on. So this process watches for the shell to go.
const { ppid } = process;
setInterval(() => process.ppid === ppid || process.exit(1), 500).unref();

/** Resolves when the window is closed, or with the reason why there is none. */
async function openWindow(): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'There is no display';
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    console.error('Opening the window. The first time, Electron is downloaded.');
    const installer = spawnSync(process.execPath, [require.resolve('electron/install.js')], { stdio: 'ignore' });
    if (installer.status !== 0) return 'Electron could not be downloaded';
  }
  // Chromium refuses to run as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const electron = spawn(require('electron') as string, [packageFile(), ...flags, ...folders], { stdio: 'inherit' });
  process.once('exit', () => electron.kill());
  const [code] = (await once(electron, 'exit').catch(() => [1])) as [number | null];
  return code === 0 ? undefined : 'Electron could not run';
}

const problem = await openWindow();
if (problem) {
  console.error(`${problem}, so open this address in a browser. Press Ctrl+C to stop.`);
  spawnHashlight(packageFile(), ['serve', '--', ...folders]).on('exit', (code) => process.exit(code ?? 1));
}
