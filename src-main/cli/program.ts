import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { z } from 'zod';
import { bitsSchema, countSchema, RANKS, seedSchema } from '../search/options.ts';
import { answer } from '../server/client.ts';
import { libraryFolder, modelsFolder } from '../system/default-folders.ts';
import { packageFile } from '../system/package-file.ts';
import { RemoteEngine } from './remote-engine.ts';
import { describe, search } from './search-commands.ts';
import { serve } from './serve-command.ts';
import { printStatus } from './status-command.ts';

const parsedBy = (schema: z.ZodType<number>) => (value: string) => {
  const result = schema.safeParse(value);
  if (!result.success) throw new InvalidArgumentError(result.error.issues[0]!.message);
  return result.data;
};

const portSchema = z.coerce.number('A port is a number from 0 to 65535.').int().min(0).max(65535);
const topOption = (usual: number) =>
  new Option('--top <n>', 'how many results').argParser(parsedBy(countSchema)).default(usual);
const bitsOption = (meaning: string) => new Option('--bits <n>', meaning).argParser(parsedBy(bitsSchema));
const hashBitsOption = () => bitsOption('with --rank hash: the code length, which is trained first if need be');
const rankOption = () =>
  new Option(
    '--rank <how>',
    'default: shortlist by code, then score; exact: score everything; hash: Hamming distance alone',
  )
    .choices(RANKS)
    .default('default' as const);

const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as Record<
  string,
  string
>;

export const program = new Command('hashlight')
  .description(description!)
  .version(version!)
  .option('--library <dir>', "the library's folder (default: $HASHLIGHT_LIBRARY, or the system's data folder)")
  .option('--json', 'print JSON Lines')
  .configureHelp({ showGlobalOptions: true });

const places = () => ({ library: libraryFolder(program.opts().library), models: modelsFolder() });
const absolute = (paths: string[]) => paths.map((path) => resolve(path));

program
  .command('index')
  .description('add folders and bring the library up to date (with none: the known ones, or else Pictures)')
  .argument('[folder...]')
  .option('--no-train', 'do not train, even if it is due')
  .action(async (folders, { train }) => {
    await using engine = new RemoteEngine(places());
    await engine.runJob((client) => answer(client.jobs.update.$post({ json: { folders: absolute(folders), train } })));
    await printStatus(engine, program.opts().json);
  });

program
  .command('status')
  .description('say what the library holds, and which files were skipped')
  .action(async () => {
    await using engine = new RemoteEngine(places());
    await printStatus(engine, program.opts().json);
  });

program
  .command('search')
  .description('find photos from words, or from a picture')
  .argument('[text...]', 'what the photo shows; - reads one search a line from standard input')
  .option('--like <file>', 'search with a picture')
  .option('--all', 'give --top results however weak they are, as is done anyway while there is no cutoff')
  .addOption(topOption(30))
  .addOption(rankOption())
  .addOption(hashBitsOption())
  .action(async (words, options) => {
    await using engine = new RemoteEngine(places());
    await search(engine, words, { ...options, json: program.opts().json });
  });

program
  .command('describe')
  .description("give the library's closest captions for pictures, and suggest keywords")
  .argument('<file...>')
  .addOption(topOption(10))
  .addOption(rankOption())
  .addOption(hashBitsOption())
  .action(async (files, options) => {
    await using engine = new RemoteEngine(places());
    await describe(engine, files, { ...options, json: program.opts().json });
  });

program
  .command('train')
  .description('train the codes that search uses, now')
  .addOption(new Option('--method <name>', 'the hashing method').choices(['ucgkanh']).default('ucgkanh'))
  .addOption(new Option('--backend <name>', 'where training runs').choices(['wasm']).default('wasm'))
  .addOption(bitsOption('the code length (default: the present one, or 256)'))
  .option('--seed <n>', 'one seed gives one result (default: 0)', parsedBy(seedSchema))
  .action(async ({ bits, seed }) => {
    await using engine = new RemoteEngine(places());
    await engine.runJob((client) => answer(client.jobs.train.$post({ json: { bits, seed } })));
    const status = await engine.status();
    if (status.photos === 0) console.error('The library has no photos yet, so there is nothing to learn.');
    await printStatus(engine, program.opts().json);
  });

program
  .command('serve')
  .description('serve the interface to a browser on this computer, and print its address')
  .argument('[folder...]', 'folders to add')
  .option('--port <n>', 'the port (default: any free one)', parsedBy(portSchema))
  .action((folders, { port }) => serve(places(), absolute(folders), { port, json: program.opts().json }));
