import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, MenuCommand, Requests } from './bridge.ts';
import type { Channel, Reply } from './serve-bridge.ts';

async function request(name: string, args: unknown[]): Promise<unknown> {
  const reply = (await ipcRenderer.invoke('request' satisfies Channel, name, args)) as Reply;
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

const own: Omit<Bridge, keyof Requests> = {
  // Electron 25 has no `webUtils`, and the newest has no `File.path`.
  pathOf: (file) => (webUtils ? webUtils.getPathForFile(file) : (file as File & { path: string }).path),

  onMenuCommand(listener) {
    const relay = (_event: unknown, command: MenuCommand) => listener(command);
    ipcRenderer.on('menu-command' satisfies Channel, relay);
    return () => void ipcRenderer.off('menu-command' satisfies Channel, relay);
  },
};

// The shell names its requests only to its own page.
const names = ipcRenderer.sendSync('names' satisfies Channel) as string[] | false;
if (names) {
  const requests = names.map((name) => [name, (...args: unknown[]) => request(name, args)]);
  contextBridge.exposeInMainWorld('hashlight', { ...Object.fromEntries(requests), ...own });
}
