import { readFile } from 'node:fs/promises';
import { answer, type Client } from '../../server/client.ts';
import { blame } from '../../system/user-error.ts';
import { chosenIds, FILES_HELP, idsOfFiles } from '../chosen-photos.ts';
import { saveAsNew } from '../new-file.ts';
import { count, print } from '../output.ts';
import { program } from '../program.ts';
import { type RemoteEngine, withEngine } from '../remote-engine.ts';

type Request<Answer> = (client: Client, engine: RemoteEngine) => Promise<Answer>;

/** Asks for a list, or for a change that answers with it, and prints it. */
const listing =
  <Row extends object>(lineOf: (row: Row) => string) =>
  (request: Request<Row[]>) =>
    withEngine(async (engine) => {
      for (const row of await engine.ask((client) => request(client, engine))) print(row, [lineOf(row)]);
    });

const listCollections = listing<{ name: string; photos: number; missing: number }>(
  ({ name, photos, missing }) =>
    `${name}  (${count(photos, 'photo')}${missing > 0 ? `, and ${missing} not in the library now` : ''})`,
);
const listSearches = listing<{ name: string; text: string }>(({ name, text }) => `${name}: ${text}`);

const collections = program.command('collections').description('list, fill and change collections of photos');

collections
  .command('list', { isDefault: true })
  .description('list the collections')
  .action(() => listCollections((client) => answer(client.collections.$get())));

collections
  .command('show')
  .description("list a collection's photos")
  .argument('<name>')
  .action((collection) =>
    listing<{ path: string }>(({ path }) => path)(async (client, engine) =>
      answer(client.photos.$post({ json: { photoIds: await chosenIds(engine, [], { collection }) } })),
    ),
  );

collections
  .command('add')
  .description('add photos to a collection, which is made if need be')
  .argument('<name>')
  .argument('[file...]', FILES_HELP)
  .option('--search <text>', 'the matches of this search')
  .option('--collection <name>', "another collection's photos")
  .action((name, files, options) =>
    listCollections(async (client, engine) =>
      answer(client.collections.add.$post({ json: { name, photoIds: await chosenIds(engine, files, options) } })),
    ),
  );

collections
  .command('remove')
  .description('take photos out of a collection')
  .argument('<name>')
  .argument('<file...>', FILES_HELP)
  .action((name, files) =>
    listCollections(async (client, engine) =>
      answer(client.collections.remove.$post({ json: { name, photoIds: await idsOfFiles(engine, files) } })),
    ),
  );

collections
  .command('rename')
  .description('give a collection another name')
  .argument('<name>')
  .argument('<new-name>')
  .action((name, newName) =>
    listCollections((client) => answer(client.collections.rename.$post({ json: { name, newName } }))),
  );

collections
  .command('delete')
  .description('delete a collection; its photos stay')
  .argument('<name>')
  .action((name) => listCollections((client) => answer(client.collections.$delete({ json: { name } }))));

const searches = program
  .command('searches')
  .description('list and change saved searches; `search --saved NAME` runs one');

searches
  .command('list', { isDefault: true })
  .description('list the saved searches')
  .action(() => listSearches((client) => answer(client.searches.$get())));

searches
  .command('save')
  .description('save a search under a name')
  .argument('<name>')
  .argument('<text>')
  .option('--literal', 'take none of its ordinary words for a date or a place')
  .action((name, text, { literal }) =>
    listSearches((client) => answer(client.searches.$post({ json: { name, text, literal } }))),
  );

searches
  .command('delete')
  .description('delete a saved search')
  .argument('<name>')
  .action((name) => listSearches((client) => answer(client.searches.$delete({ json: { name } }))));

program
  .command('backup')
  .description('write your own captions, keywords, collections and saved searches to a new file')
  .argument('<file>')
  .action((file) =>
    withEngine(async (engine) => {
      const path = await saveAsNew(file, await engine.ask((client) => client.backup.$get()));
      print({ path }, [`The backup is ${path}`]);
    }),
  );

program
  .command('restore')
  .description('add a backup to the library; nothing is taken away')
  .argument('<file>')
  .action((file) =>
    withEngine(async (engine) => {
      const init = { body: await readFile(file).catch(blame(file)) };
      const restored = await engine.ask((client) => answer(client.restore.$post({}, { init })));
      const { photos, missing, collections, searches } = restored;
      print(restored, [
        `Restored what was kept of ${count(photos, 'photo')}, ${count(collections, 'collection')} and ${searches} saved search${searches === 1 ? '' : 'es'}.`,
        ...(missing > 0
          ? [`${missing} of the photos are not in the library. Their part returns when they are indexed.`]
          : []),
      ]);
    }),
  );
