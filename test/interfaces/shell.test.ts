import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { answers } from '../../src-main/server/connection.ts';
import { keepEngineRunning } from '../../src-main/shell/engine-child.ts';
import { logIn } from '../../src-main/shell/log-file.ts';
import { packageFile } from '../../src-main/system/package-file.ts';
import { ask, electronRuntime, indexed, launch, newDesktop, openApp } from '../support/electron.ts';
import { folderOf, temporaryFolder, write } from '../support/files.ts';
import { eventually, screenshot, searchFor } from '../support/page.ts';

let runtime;
function executable(skip) {
  const original = electronRuntime(skip);
  if (!runtime) {
    cpSync(original, (runtime = temporaryFolder()), { recursive: true });
    symlinkSync(packageFile(), join(runtime, 'resources', 'app'));
  }
  return join(runtime, 'electron');
}

const call = (page, name, ...args) => page.evaluate(([name, args]) => window.hashlight[name](...args), [name, args]);

/** Does something that ends in another engine's page. */
async function nextPage(page, cause) {
  const { origin } = new URL(page.url());
  await cause();
  await eventually(() => page.url()).toSatisfy((url) => url.startsWith('http') && new URL(url).origin !== origin);
  await page.waitForFunction(() => window.hashlight);
}

/** Stands in for the user at the system's dialogs, and notes what they and the desktop are asked. */
const answerDialogs = (inMain, answer = {}) =>
  inMain(({ dialog, shell }, window, { path, button }) => {
    globalThis.asked = [];
    const note = (what, result) => (globalThis.asked.push(what), result);
    dialog.showOpenDialog = async () => ({ filePaths: path ? [path] : [] });
    dialog.showSaveDialog = async () => ({ filePath: path ?? '' });
    dialog.showMessageBox = (_window, { detail, buttons }) =>
      note(detail, button ? { response: buttons.indexOf(button) } : new Promise(() => {}));
    shell.showItemInFolder = (file) => note(`show ${file}`);
    shell.openPath = async (file) => note(`open ${file}`, '');
    window.webContents.startDrag = ({ files, icon }) => note(`drag ${files} ${icon.getSize().height}`);
  }, answer);

const askedOf = (inMain) => inMain(() => globalThis.asked);

const clickMenu = (inMain, ...labels) =>
  inMain(({ Menu }, _window, labels) => {
    const within = ({ submenu }, label) => submenu.items.find((item) => item.label.replace('&', '') === label);
    labels.reduce(within, { submenu: Menu.getApplicationMenu() }).click();
  }, labels);

/** The processes that are alive, as [id, parent's id, group, command]. */
const processes = () =>
  execFileSync('ps', ['-eo', 'stat=,pid=,ppid=,pgid=,args='], { encoding: 'utf8' })
    .split('\n')
    .flatMap((line) => (/^[^Z]/.test(line) ? [line.match(/^\S+ +(\d+) +(\d+) +(\d+) (.*)/).slice(1)] : []));

const engineOf = ({ pid }) =>
  Number(processes().find(([, parent, , command]) => +parent === pid && command.includes('serve --json'))?.[0]);

const groupOf = (engine) => processes().filter(([, , group]) => +group === engine);

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('the app searches, outlives a dead engine, names a cause that it cannot mend, and quits whole', async ({
  skip,
}) => {
  const given = await folderOf({ '1.jpg': 'dog', '2.jpg': 'pizza' });
  const { app, page, inMain, quit } = await openApp(executable(skip), [given], await newDesktop());
  await searchFor(page, 'a dog', '1.jpg');
  await screenshot(page, 'shell');
  expect(await call(page, 'session')).toMatchObject({ engineRestarted: false });

  const [first, view] = [engineOf(app), await page.evaluate(() => location.hash)];
  await nextPage(page, () => process.kill(first, 'SIGKILL'));
  await page
    .getByText(/engine .* was restarted/)
    .first()
    .waitFor();
  expect(new URL(page.url()).hash).toBe(view);
  expect(groupOf(first)).toEqual([]);

  await answerDialogs(inMain, { button: 'Try Again' });
  await nextPage(page, () => process.kill(engineOf(app), 'SIGILL'));
  expect(await askedOf(inMain)).toEqual(process.arch === 'x64' ? [expect.stringContaining('AVX2')] : []);
  await searchFor(page, 'a pizza', '2.jpg');

  await clickMenu(inMain, 'Help', 'Show Log File');
  const log = readFileSync((await askedOf(inMain)).at(-1).replace('show ', ''), 'utf8');
  const [last, url] = [engineOf(app), new URL('.', page.url())];
  expect(log).toContain('The engine ended with SIGKILL');
  expect(log).not.toContain(url.pathname);

  expect(groupOf(last).length).toBeGreaterThan(1);
  expect(await quit()).toEqual([0, null]);
  await eventually(() => groupOf(last)).toEqual([]);
  expect(await answers(url.href)).toBe(false);
});

test('the bridge handles photos by id, saves downloads, relays the menus, and serves no other page', async ({
  skip,
}) => {
  const given = await folderOf({ 'dog & $(cat).jpg': 'dog', 'pizza.bat': 'pizza' });
  const [dog, pizza] = [join(given, 'dog & $(cat).jpg'), join(given, 'pizza.bat')];
  const { page, inMain } = await openApp(executable(skip), [given], await newDesktop());
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  await indexed(page, 2);
  const [dogId, pizzaId] = (await ask(page, 'photos/at', { paths: [dog, pizza] })).map(({ id }) => id);

  await answerDialogs(inMain, { path: given });
  expect([await call(page, 'chooseFolders'), await call(page, 'chooseDestination')]).toEqual([[given], given]);
  await answerDialogs(inMain);
  expect([await call(page, 'chooseFolders'), await call(page, 'chooseDestination')]).toEqual([[], null]);

  await call(page, 'showInFolder', dogId);
  await call(page, 'openInEditor', dogId);
  await call(page, 'dragOut', [pizzaId, dogId]);
  await expect(call(page, 'openInEditor', pizzaId)).rejects.toThrow('Error: pizza.bat is not named like a picture');
  await expect(call(page, 'openInEditor', dog)).rejects.toThrow('expected number');
  await expect(call(page, 'showInFolder', 999)).rejects.toThrow('no longer in the library');
  expect(await askedOf(inMain)).toEqual([`show ${dog}`, `open ${dog}`, `drag ${pizza},${dog} 80`]);

  await call(page, 'copyPicture', dogId);
  const pasted = await inMain(async ({ clipboard, nativeImage }) => {
    if (clipboard.readImage) return clipboard.readImage().getSize();
    const png = await (await clipboard.read())[0].getType('image/png');
    return nativeImage.createFromBuffer(Buffer.from(await png.arrayBuffer())).getSize();
  });
  expect(pasted).toEqual({ width: 320, height: 240 });

  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file', id: 'picked' })),
  );
  const devTools = await page.context().newCDPSession(page);
  const { objectId } = (await devTools.send('Runtime.evaluate', { expression: 'picked' })).result;
  await devTools.send('DOM.setFileInputFiles', { objectId, files: [dog] });
  const paths = await input.evaluate(({ files }) => [files[0], new File([], 'a.jpg')].map(window.hashlight.pathOf));
  expect(paths).toEqual([dog, '']);

  const saved = join(temporaryFolder(), 'list.csv');
  await inMain((_electron, { webContents }, saved) => {
    webContents.session.once('will-download', (_event, item) => {
      globalThis.asked = item.getSaveDialogOptions().defaultPath;
      item.setSavePath(saved);
    });
  }, saved);
  await page.evaluate(() => {
    const link = { href: URL.createObjectURL(new Blob(['a,b'])), download: 'photos.csv' };
    Object.assign(document.createElement('a'), link).click();
  });
  await eventually(() => existsSync(saved) && readFileSync(saved, 'utf8')).toBe('a,b');
  expect(basename(await askedOf(inMain))).toBe('photos.csv');

  await page.evaluate(() => {
    window.commands = [];
    window.hashlight.onMenuCommand((command) => window.commands.push(command));
    window.hashlight.onMenuCommand(() => window.commands.push('unsubscribed'))();
  });
  await clickMenu(inMain, 'Edit', 'Find');
  await clickMenu(inMain, 'View', 'Larger Thumbnails');
  await eventually(() => page.evaluate(() => window.commands)).toEqual(['find', 'thumbnails-larger']);

  // The engine's own answers are the nearest thing to its page.
  const other = new URL('api/status', page.url()).href;
  await inMain((_electron, window, url) => window.loadURL(url), other);
  await page.waitForURL(other);
  expect(await page.evaluate(() => typeof window.hashlight)).toBe('undefined');
});

test('another library shows nothing of the last, and a second launch joins the first', async ({ skip }) => {
  const desktop = await newDesktop();
  const [own, shown] = await Promise.all([folderOf({ 'private.jpg': 'dog' }), folderOf({ 'shown.jpg': 'pizza' })]);
  const { page, inMain, quit } = await openApp(executable(skip), [own], desktop);
  await searchFor(page, 'a secretive dog', 'private.jpg');
  await page.evaluate(() => localStorage.setItem('search', 'a secretive dog'));
  const { library: first } = await call(page, 'session');

  await answerDialogs(inMain, { path: own });
  await expect(call(page, 'newLibrary')).rejects.toThrow('exists already');
  await expect(call(page, 'openLibrary')).rejects.toThrow('is not a Hashlight library');
  await expect(call(page, 'openLibrary', own)).rejects.toThrow('not a recent library');
  expect(readdirSync(own)).toEqual(['private.jpg']);

  const second = join(temporaryFolder(), 'Talks');
  await answerDialogs(inMain, { path: second });
  await nextPage(page, () => clickMenu(inMain, 'File', 'New Library…'));
  expect(await call(page, 'session')).toMatchObject({
    library: second,
    recentLibraries: [first],
    engineRestarted: false,
  });
  expect(await ask(page, 'status')).toMatchObject({ photos: 0 });
  await eventually(() => page.evaluate(() => [history.length, localStorage.getItem('search')])).toEqual([1, null]);
  expect(page.url()).not.toContain('secretive');

  const again = (...args) => launch([executable(skip)], args, desktop, dirname(shown)).exited;
  expect(await again('no such folder')).toEqual([0, null]);
  await eventually(() => askedOf(inMain)).toEqual([expect.stringMatching(/no such folder. It does not exist/)]);
  await again(basename(shown));
  await indexed(page, 1);
  expect(await ask(page, 'status')).toMatchObject({ folders: [shown] });

  const bounds = { x: 40, y: 50, width: 900, height: 600 };
  await inMain((_electron, window, bounds) => window.setBounds(bounds), bounds);
  await call(page, 'keepLayout', { size: 1 });
  await eventually(() => page.evaluate(() => innerWidth)).toBe(900);
  await quit();
  const tells = (file) => ['utf8', 'utf16le'].some((as) => readFileSync(file).includes('secretive', 0, as));
  expect(filesIn(join(desktop.HOME, '.config', 'Hashlight')).filter(tells)).toEqual([]);

  const next = await openApp(executable(skip), [], desktop);
  expect(await call(next.page, 'session')).toMatchObject({ library: second, layout: { size: 1 } });
  expect(await next.inMain((_electron, window) => window.getBounds())).toEqual(bounds);
  await nextPage(next.page, () => clickMenu(next.inMain, 'File', 'Open Recent Library', first));
  expect(await ask(next.page, 'status')).toMatchObject({ folders: [own] });
  await next.quit();

  // As if its drive were unplugged.
  renameSync(first, `${first} away`);
  const log = filesIn(join(desktop.HOME, '.config')).find((file) => file.endsWith('hashlight.log'));
  launch([executable(skip)], [], desktop);
  await eventually(() => readFileSync(log, 'utf8')).toContain(`The library ${first} cannot be found`);
  expect(existsSync(first)).toBe(false);
});

/** Why the engine was given up, and after how many starts. */
async function givenUp(env, root = packageFile()) {
  const [lines, { promise, resolve, reject }] = [[], Promise.withResolvers()];
  onTestFinished(
    keepEngineRunning({ root, env, log: (line) => lines.push(line), onAddress: reject, onGiveUp: resolve }),
  );
  return [await promise, lines.filter((line) => line.startsWith('The engine starts')).length];
}

test.runIf(process.platform === 'linux')('a broken system library is named at the first try', async () => {
  const LD_LIBRARY_PATH = await folderOf({ 'libstdc++.so.6': '' });
  expect(await givenUp({ LD_LIBRARY_PATH })).toEqual([expect.stringMatching(/system library.*libstdc\+\+/), 1]);
});

test('an add-on that will not load is named at the first try', async () => {
  const env = { HASHLIGHT_LIBRARY: temporaryFolder(), NAPI_RS_NATIVE_LIBRARY_PATH: join(temporaryFolder(), 'no.node') };
  expect(await givenUp(env)).toEqual([expect.stringMatching(/LanceDB.*system library/), 1]);
});

test('an engine that keeps failing is given up, in its own words', async () => {
  const HASHLIGHT_LIBRARY = write(join(temporaryFolder(), 'a file'), '');
  expect(await givenUp({ HASHLIGHT_LIBRARY })).toEqual([expect.stringMatching(/^Cannot keep a library in/), 3]);
});

test('an install that lacks its Node says so', async () => {
  const root = await folderOf({ 'node_modules/node/package.json': '{}' });
  expect(await givenUp({}, root)).toEqual([expect.stringContaining('Install Hashlight again'), 1]);
});

test('the log keeps its latest lines, within a bound', () => {
  const folder = temporaryFolder();
  const log = logIn(folder);
  for (let line = 0; line <= 3_000; line++) log.write(`line ${line} ${'x'.repeat(10_000)}`);
  expect(readFileSync(log.file, 'utf8')).toContain('line 3000 ');
  expect(filesIn(folder).reduce((sum, file) => sum + statSync(file).size, 0)).toBeLessThan(2.1 * 2 ** 20);
});
