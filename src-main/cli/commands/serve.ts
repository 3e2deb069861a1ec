import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { clientAt } from '../../server/client.ts';
import { answers, connect } from '../../server/connection.ts';
import { parsedBy } from '../option-values.ts';
import { print } from '../output.ts';
import { absolute, places, program } from '../program.ts';

const portSchema = z.coerce.number('A port is a number from 0 to 65535.').int().min(0).max(65535);

program
  .command('serve')
  .description('serve the interface to a browser on this computer, and print its address')
  .argument('[folder...]', 'folders to add')
  .option('--port <n>', 'the port (default: any free one)', parsedBy(portSchema))
  .action((folders, { port }) => serve(absolute(folders), port));

/**
 * Serves until the process is stopped, and keeps the library up to date meanwhile. If another process has the
 * library open, this prints that engine's address; when that one quits, this takes over and prints its own.
 */
async function serve(folders: string[], port?: number) {
  for (let printed; ;) {
    await using connection = await connect(places(), { port, willSearch: true });
    const { url, isOwn } = connection;
    if (url !== printed) {
      const client = clientAt(url);
      if (folders.length > 0) await client.jobs.update.$post({ json: { folders } });
      await client.watch.$post();
      if (!isOwn)
        console.error('This library is open in another Hashlight, so this is the address, and the port, of that one.');
      print({ url }, [`Hashlight is at ${url}`]);
      printed = url;
    }
    while (isOwn || (await answers(url))) await setTimeout(500);
  }
}
