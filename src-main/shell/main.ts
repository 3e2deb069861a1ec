import { join, resolve } from 'node:path';
import { app, BrowserWindow, dialog, ipcMain, Menu, nativeTheme } from 'electron';
import type { Bridge } from './bridge.ts';
import { keepEngineRunning } from './engine-child.ts';

const root = app.getAppPath();

function openWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: app.name,
    width: 1280,
    height: 820,
    minWidth: 640,
    minHeight: 480,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#161618' : '#fafaf9',
    icon: join(root, 'resources', 'icons', 'icon.png'),
    // The spell checker would download its dictionaries.
    webPreferences: { preload: join(root, 'dist', 'shell', 'preload.cjs'), sandbox: true, spellcheck: false },
  });
  const { webContents } = window;
  webContents.session.setSpellCheckerLanguages([]);
  webContents.session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  return window;
}

function serveBridge(window: BrowserWindow) {
  const bridge: Bridge = {
    chooseFolders: async () =>
      (
        await dialog.showOpenDialog(window, {
          title: 'Choose a folder of photos',
          properties: ['openDirectory', 'multiSelections'],
        })
      ).filePaths,
  };
  for (const name of Object.keys(bridge) as (keyof Bridge)[]) ipcMain.handle(name, bridge[name]);
}

function start() {
  const first = process.platform === 'darwin' ? 'appMenu' : 'fileMenu';
  const menus = [first, 'editMenu', 'viewMenu', 'windowMenu'] as const;
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus.map((role) => ({ role }))));
  const window = openWindow();
  serveBridge(window);

  // Run from a checkout, Electron's first argument is the app itself.
  const paths = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const folders = paths.slice(process.defaultApp ? 1 : 0).map((path) => resolve(path));
  keepEngineRunning(root, folders, {
    // A load fails only if the engine has died meanwhile, and then another address follows.
    onAddress: (url) => void window.loadURL(url).catch(() => undefined),
    onGiveUp(reason) {
      dialog.showErrorBox('Hashlight cannot start', reason);
      app.quit();
    },
  });
}

app.on('window-all-closed', () => app.quit());
void app.whenReady().then(start);
