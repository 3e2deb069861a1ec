import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../src-main/system/package-file.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { findProgram, shared, temporaryFolder } from './files.ts';
import { eventually } from './page.ts';

/** The folder of an Electron runtime. The test is skipped where there is none, or no Xvfb to show it on. */
export function electronRuntime(skip) {
  skip(!findProgram('Xvfb'), 'Xvfb is not on the PATH');
  const downloaded = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? packageFile('node_modules', 'electron', 'dist');
  if (existsSync(downloaded)) return downloaded;
  const provider = shared('tools', 'electron-runtime');
  skip(!existsSync(provider), 'Electron has not been downloaded: run `npx install-electron`');
  return dirname(
    execFileSync(provider, [packageFile('node_modules', '.cache', 'electron')], { encoding: 'utf8' }).trim(),
  );
}

/** Opens an app on a display of its own. Playwright's own launcher needs a newer Electron than the oldest we test. */
export async function openApp(executable, args, env) {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp']);
  const DISPLAY = `:${String(await once(xvfb.stdout, 'data')).trim()}`;
  const flags = ['--remote-debugging-port=0', '--disable-gpu', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
  const app = spawn(executable, [...flags, ...args], {
    env: { ...process.env, DISPLAY, XDG_CONFIG_HOME: temporaryFolder(), HASHLIGHT_MODELS: modelsFolder(), ...env },
  });
  const exited = once(app, 'exit');
  onTestFinished(async () => void (app.kill('SIGKILL'), await exited, xvfb.kill()));

  let debuggerPort;
  createInterface(app.stderr).on('line', (line) => (debuggerPort ??= line.match(/^DevTools .*:(\d+)\//)?.[1]));
  await eventually(() => debuggerPort).toBeDefined();
  const endpoint = `http://127.0.0.1:${debuggerPort}`;
  await eventually(async () => (await (await fetch(`${endpoint}/json`)).json())[0]?.url).toMatch(/^http/);
  const browser = await chromium.connectOverCDP(endpoint, { noDefaults: true });
  return { app, exited, page: browser.contexts()[0].pages()[0] };
}
