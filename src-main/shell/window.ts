import { join } from 'node:path';
import { app, BrowserWindow, Menu, nativeTheme, type Rectangle, screen, type WebContents } from 'electron';
import type { Memory } from './memory.ts';

const FIRST_SIZE = { width: 1280, height: 820 };

/** Opens the window where it last was, with nothing in it yet. */
export function openWindow(memory: Memory): BrowserWindow {
  const { bounds, maximized } = memory.kept;
  const window = new BrowserWindow({
    ...(bounds && canBeReached(bounds) ? bounds : FIRST_SIZE),
    title: app.name,
    minWidth: 640,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#131315' : '#ffffff',
    icon: join(app.getAppPath(), 'resources', 'icons', 'icon.png'),
    webPreferences: {
      preload: join(app.getAppPath(), 'dist', 'shell', 'preload.cjs'),
      sandbox: true,
      // Without `persist:` a partition is in memory, so no thumbnail or search reaches Chromium's profile.
      partition: 'window',
      // The spell checker would download its dictionaries.
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => memory.keep({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  confine(window.webContents);
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  return window;
}

/** Its title bar is on a screen: the one that it was left on may have been unplugged. */
function canBeReached({ x, y, width }: Rectangle): boolean {
  const middle = x + width / 2;
  return screen
    .getAllDisplays()
    .some(({ bounds: on }) => middle > on.x && middle < on.x + on.width && y >= on.y && y < on.y + on.height - 40);
}

function confine(contents: WebContents) {
  const { session } = contents;
  session.setSpellCheckerLanguages([]);
  session.setPermissionRequestHandler((_contents, permission, grant) =>
    grant(permission === 'clipboard-sanitized-write' || permission === 'fullscreen'),
  );
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // A page may load itself again, and nothing else: not even a file that is dropped on it.
  contents.on('will-navigate', (event, url) => url === contents.getURL() || event.preventDefault());
}

/** Nothing is left for Back to return to: an earlier page's engine has gone, and its searches may be private. */
export async function loadAfresh({ webContents }: BrowserWindow, url: string): Promise<void> {
  await webContents.loadURL(url);
  // Electron 25 has only the second.
  if (webContents.navigationHistory) webContents.navigationHistory.clear();
  else webContents.clearHistory();
}
