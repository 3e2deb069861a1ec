import { join } from 'node:path';
import { app, type BrowserWindow, shell } from 'electron';
import type { MenuCommand, Requests } from './bridge.ts';
import { demoIn } from './demo.ts';
import { type Dialogs, dialogsOf } from './dialogs.ts';
import { saveDownloads } from './downloads.ts';
import { type LaunchRequest, readLaunchRequest } from './launch-request.ts';
import { Libraries } from './libraries.ts';
import { type Log, logIn } from './log-file.ts';
import { layoutSchema, Memory } from './memory.ts';
import { type MenuActions, showMenus } from './menu.ts';
import { photoActions } from './photo-actions.ts';
import { sendCommand, serveBridge } from './serve-bridge.ts';
import { openWindow } from './window.ts';

interface Parts {
  window: BrowserWindow;
  dialogs: Dialogs;
  log: Log;
  memory: Memory;
  libraries: Libraries;
}

const requestsOf = ({ window, dialogs, log, memory, libraries }: Parts): Requests => ({
  ...photoActions(window.webContents, () => libraries.current.engine()),
  session: () =>
    Promise.resolve({
      library: libraries.current.folder!,
      recentLibraries: libraries.others(),
      engineRestarted: libraries.current.wasRestarted,
      layout: memory.kept.layout,
    }),
  chooseFolders: dialogs.photoFolders,
  chooseDestination: async () => (await dialogs.destination()) ?? null,
  openLibrary: async (recent) => void (await libraries.choose(recent)),
  newLibrary: async () => void (await libraries.create()),
  showLog: () => Promise.resolve(shell.showItemInFolder(log.file)),
  keepLayout: (layout) => Promise.resolve(memory.keep({ layout: layoutSchema.parse(layout) })),
});

function menuActionsOf({ window, dialogs }: Parts, requests: Requests): MenuActions {
  const complain = (error: unknown) => dialogs.complain('No library was opened', error);
  return {
    command: (command) => sendCommand(window.webContents, command),
    openLibrary: (recent) => void requests.openLibrary(recent).catch(complain),
    newLibrary: () => void requests.newLibrary().catch(complain),
    showLog: () => void requests.showLog(),
  };
}

/** The side buttons of a mouse, on Windows and Linux. */
const MOUSE_COMMANDS: Record<string, MenuCommand> = { 'browser-backward': 'back', 'browser-forward': 'forward' };

function followEvents({ window, dialogs, log, libraries }: Parts) {
  const { webContents } = window;
  window.on('app-command', (_event, name) => MOUSE_COMMANDS[name] && sendCommand(webContents, MOUSE_COMMANDS[name]));
  webContents.on('render-process-gone', (_event, { reason }) => {
    log.write(`The page ended: ${reason}.`);
    void dialogs
      .choose('The window stopped working', 'The library is unharmed.', ['Reload', 'Quit'])
      .then((choice) => (choice === 'Quit' ? app.quit() : webContents.reload()));
  });
  app.on('will-quit', () => libraries.current.close());
}

async function start(request: LaunchRequest): Promise<Parts> {
  await app.whenReady();
  const log = logIn(app.getPath('logs'));
  log.write(
    `${app.name} ${app.getVersion()}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`,
  );
  const memory = new Memory(join(app.getPath('userData'), 'window.json'), log);
  const window = openWindow(memory);
  const dialogs = dialogsOf(window);
  const demo = demoIn(join(process.resourcesPath, 'demo'), app.getPath('userData'));
  const renewMenus = () => showMenus(menuActionsOf(parts, requests), libraries.others());
  const libraries: Libraries = new Libraries({ window, dialogs, log, demo }, memory, renewMenus);
  const parts = { window, dialogs, log, memory, libraries };
  const requests = requestsOf(parts);

  renewMenus();
  serveBridge(window.webContents, requests, () => libraries.current.address);
  saveDownloads(window.webContents.session, dialogs);
  followEvents(parts);
  await libraries.launch(request);
  return parts;
}

async function welcomeSecondLaunch({ window, libraries }: Parts, request: LaunchRequest) {
  if (window.isMinimized()) window.restore();
  window.focus();
  await libraries.join(request);
}

const request = readLaunchRequest();
if (app.requestSingleInstanceLock(request)) {
  const started = start(request);
  app.on('second-instance', (_event, _args, _folder, second) => {
    void started.then((parts) => welcomeSecondLaunch(parts, second as LaunchRequest));
  });
  app.on('window-all-closed', () => app.quit());
} else app.quit();
