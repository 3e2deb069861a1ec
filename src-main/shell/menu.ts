import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from './bridge.ts';

export interface MenuActions {
  command: (command: MenuCommand) => void;
  openLibrary: (recent?: string) => void;
  newLibrary: () => void;
  showLog: () => void;
}

const isMac = process.platform === 'darwin';
const LINE: Item = { type: 'separator' };
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

/** Call it again when the recent libraries change. In a label, `&` marks the letter that Alt reaches it by. */
export function showMenus(actions: MenuActions, recentLibraries: string[]): void {
  const forPage = (label: string, accelerator: string, command: MenuCommand): Item => ({
    label,
    accelerator,
    click: () => actions.command(command),
  });
  const settings = forPage('&Settings…', 'CmdOrCtrl+,', 'settings');
  const recent = recentLibraries.map((folder) => ({
    label: folder.replaceAll('&', '&&'),
    click: () => actions.openLibrary(folder),
  }));

  const macApp = [
    ...roles('about'),
    LINE,
    settings,
    LINE,
    ...roles('services', 'hide', 'hideOthers', 'unhide', 'quit'),
  ];
  const file: Item[] = [
    forPage('&Add Folder…', 'CmdOrCtrl+O', 'add-folder'),
    forPage('&Export…', 'CmdOrCtrl+E', 'export'),
    LINE,
    { label: '&New Library…', click: () => actions.newLibrary() },
    { label: '&Open Library…', accelerator: 'CmdOrCtrl+Shift+O', click: () => actions.openLibrary() },
    { label: 'Open &Recent Library', enabled: recent.length > 0, submenu: recent },
    LINE,
    ...(isMac ? roles('close') : [settings, LINE, ...roles('quit')]),
  ];
  const edit: Item[] = [
    ...roles('undo', 'redo'),
    LINE,
    ...roles('cut', 'copy', 'paste'),
    forPage('Select &All', 'CmdOrCtrl+A', 'select-all'),
    LINE,
    forPage('&Find', 'CmdOrCtrl+F', 'find'),
  ];
  const view: Item[] = [
    forPage('&Library', 'CmdOrCtrl+1', 'show-library'),
    forPage('&Describe a Picture', 'CmdOrCtrl+2', 'show-describe'),
    forPage('&Case Study', 'CmdOrCtrl+3', 'show-case-study'),
    LINE,
    forPage('&Back', isMac ? 'Cmd+[' : 'Alt+Left', 'back'),
    forPage('&Forward', isMac ? 'Cmd+]' : 'Alt+Right', 'forward'),
    LINE,
    forPage('La&rger Thumbnails', 'CmdOrCtrl+=', 'thumbnails-larger'),
    forPage('&Smaller Thumbnails', 'CmdOrCtrl+-', 'thumbnails-smaller'),
    LINE,
    { role: 'zoomIn', label: 'Larger Text', accelerator: 'CmdOrCtrl+Shift+.' },
    { role: 'zoomOut', label: 'Smaller Text', accelerator: 'CmdOrCtrl+Shift+,' },
    { role: 'resetZoom', label: 'Normal Text' },
    LINE,
    ...roles('togglefullscreen'),
    ...(app.isPackaged ? [] : roles('toggleDevTools')),
  ];
  const help: Item[] = [{ label: 'Show &Log File', click: () => actions.showLog() }, ...(isMac ? [] : roles('about'))];

  const menus: Item[] = [
    ...(isMac ? [{ label: app.name, submenu: macApp }] : []),
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
    ...(isMac ? roles('windowMenu') : []),
    { label: '&Help', role: 'help', submenu: help },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus));
}
