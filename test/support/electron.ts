import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, vi } from 'vitest';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { packageFile } from '../../src-main/system/package-file.ts';
import { findProgram, shared, temporaryFolder } from './files.ts';
import { eventually, PATIENCE_MS } from './page.ts';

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

/** The environment of a new user, with a display and a home of their own, who has the model already. */
export async function newDesktop(env = {}) {
  // A display that resets when its last client leaves would turn away one that comes just then.
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1400x900x24', '-nolisten', 'tcp']);
  onTestFinished(() => void xvfb.kill());
  const DISPLAY = `:${String(await once(xvfb.stdout, 'data')).trim()}`;
  return { PATH: process.env.PATH, DISPLAY, HOME: temporaryFolder(), HASHLIGHT_MODELS: modelsFolder(), ...env };
}

/** `command` ends in the app's executable. */
export function launch([program, ...before], args, env, cwd) {
  const flags = ['--disable-gpu', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
  const app = spawn(program, [...before, ...flags, ...args], { env, cwd });
  const exited = once(app, 'exit');
  onTestFinished(async () => void (app.kill('SIGKILL'), await exited));
  const said = [];
  createInterface(app.stderr).on('line', (line) => said.push(line));
  async function heard(pattern) {
    await eventually(() => said.join('\n')).toMatch(pattern);
    return said.join('\n').match(pattern)[1];
  }
  return { app, exited, heard };
}

/** Playwright's own launcher needs a newer Electron than the oldest we test. `reach` gives a port that leads to the app's. */
async function pageOf({ heard }, reach = (port) => port) {
  const endpoint = `http://127.0.0.1:${await reach(await heard(/DevTools .*:(\d+)\//))}`;
  // Playwright may wait for ever on a page that changes its process meanwhile. One that has its title has arrived.
  await eventually(async () => (await (await fetch(`${endpoint}/json`)).json())[0]).toMatchObject({
    url: expect.stringMatching(/^http/),
    title: expect.stringContaining('Hashlight'),
  });
  const attach = () => chromium.connectOverCDP(endpoint, { noDefaults: true, timeout: 15_000 });
  const browser = await vi.waitFor(attach, { timeout: 60_000 });
  const page = browser.contexts()[0].pages()[0];
  page.setDefaultTimeout(PATIENCE_MS);
  await page.waitForFunction(() => window.hashlight);
  return page;
}

/** Gives a function that runs another, `(electron, window, argument) => …`, in the app's main process. */
async function mainProcessOf({ heard }) {
  const socket = new WebSocket(await heard(/Debugger listening on (\S+)/));
  await once(socket, 'open');
  async function inMain(work, argument) {
    // The inspector holds a promise weakly, and gives no answer for one that has been collected.
    const expression = `globalThis.awaited = (async (electron) => (${work})(electron, electron.BrowserWindow.getAllWindows()[0], ${JSON.stringify(argument)}))(require('electron'))`;
    const params = { expression, includeCommandLineAPI: true, awaitPromise: true, returnByValue: true };
    socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params }));
    const { result, exceptionDetails } = JSON.parse((await once(socket, 'message'))[0].data).result;
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }
  return { inMain, detach: () => socket.close() };
}

export async function openApp(executable, args, env) {
  const launched = launch([executable], ['--remote-debugging-port=0', '--inspect=0', ...args], env);
  const page = await pageOf(launched);
  const { inMain, detach } = await mainProcessOf(launched);
  async function quit() {
    await inMain((_electron, window) => void setTimeout(() => window.close(), 100));
    // Node does not exit while a debugger is attached.
    detach();
    return launched.exited;
  }
  return { ...launched, page, inMain, quit };
}

export const canSeal = () => spawnSync('unshare', ['--net', '--mount', 'ip', 'link', 'set', 'lo', 'up']).status === 0;

const SEAL = `ip link set lo up && mount --bind -o ro "$1" "$1" && mount -t tmpfs none "$2" && shift 2 && exec env PATH= "$@"`;

/** Opens a packaged app with its folder read-only, the checkout hidden, nothing on the PATH, and no network but its own loopback. */
export async function openSealedApp(executable, args, env) {
  const sealed = [
    'unshare',
    '--net',
    '--mount',
    'sh',
    '-c',
    SEAL,
    'sh',
    dirname(executable),
    packageFile(),
    executable,
  ];
  const launched = launch(sealed, ['--remote-debugging-port=0', ...args], env, env.HOME);
  const page = await pageOf(launched, (port) => relayInto(launched.app.pid, port));
  const quit = () => (launched.app.kill(), launched.exited);
  return { page, quit };
}

/** A port here that leads to one on the loopback of that process. */
async function relayInto(pid, port) {
  const pipe = `process.stdin.pipe(net.connect(${port}, '127.0.0.1').on('close', () => process.exit())).pipe(process.stdout)`;
  const server = createServer((socket) => {
    const relay = spawn('nsenter', ['--net', '--target', pid, process.execPath, '-e', pipe]);
    for (const end of [socket, relay.stdin]) end.on('error', () => undefined);
    socket.pipe(relay.stdin);
    relay.stdout.pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** Asks the engine as the page does. */
export const ask = (page, route, body) =>
  page.evaluate(
    async ([route, body]) => {
      const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
      return (await fetch(`api/${route}`, body && post)).json();
    },
    [route, body],
  );

/** Waits until the library has this many photos, and nothing left to do. */
export const indexed = (page, photos) =>
  eventually(() => ask(page, 'status')).toMatchObject({ photos, offline: 0, job: { state: 'done' } });
