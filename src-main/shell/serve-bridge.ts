import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from 'electron';
import { messageOf } from '../system/user-error.ts';
import type { MenuCommand, Requests } from './bridge.ts';

/** A rejection would reach the page with Electron's own words in front of the message. */
export type Reply = { value: unknown } | { error: string };

/** The preload script can import types alone, so this is how it is held to the same names. */
export type Channel = 'names' | 'request' | 'menu-command';

/** Answers the page at `address()` and no other: not a frame within it, and not whatever else the window may come to hold. */
export function serveBridge(contents: WebContents, requests: Requests, address: () => string | undefined): void {
  const isOurPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame === contents.mainFrame && senderFrame.url.split(/[?#]/)[0] === address();
  const byName = new Map(Object.entries(requests) as [string, (...args: unknown[]) => Promise<unknown>][]);

  contents.ipc.on('names' satisfies Channel, (event) => (event.returnValue = isOurPage(event) && [...byName.keys()]));
  contents.ipc.handle('request' satisfies Channel, async (event, name: string, args: unknown[]): Promise<Reply> => {
    if (!isOurPage(event)) return { error: 'Hashlight answers only its own page.' };
    try {
      return { value: await byName.get(name)!(...args) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
}

export const sendCommand = (contents: WebContents, command: MenuCommand): void =>
  contents.send('menu-command' satisfies Channel, command);
