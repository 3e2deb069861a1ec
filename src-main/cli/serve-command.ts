import { setTimeout } from 'node:timers/promises';
import type { Places } from '../engine/engine.ts';
import { answer, clientAt } from '../server/client.ts';
import { answers, connect } from '../server/connection.ts';
import { print } from './output.ts';

/**
 * Serves until the process is stopped, and brings the library up to date meanwhile. If another process has the
 * library open, this prints that engine's address; when that one quits, this takes over and prints its own.
 */
export async function serve(places: Places, folders: string[], { port, json }: { port?: number; json?: boolean }) {
  for (let printed; ;) {
    await using connection = await connect(places, port);
    const { url, isOwn } = connection;
    if (url !== printed) {
      const client = clientAt(url);
      if (folders.length > 0 || (isOwn && (await answer(client.status.$get())).folders.length > 0)) {
        await client.jobs.update.$post({ json: { folders } });
      }
      if (!isOwn)
        console.error('This library is open in another Hashlight, so this is the address, and the port, of that one.');
      print(json, { url }, [`Hashlight is at ${url}`]);
      printed = url;
    }
    while (isOwn || (await answers(url))) await setTimeout(500);
  }
}
