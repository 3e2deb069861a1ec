import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from '@commander-js/extra-typings';
import { z } from 'zod';
import { BACKEND_CHOICES } from '../hashing/backends/names.ts';
import { METHODS, PRESETS } from '../lab/plan.ts';
import { bitsSchema, countSchema, queryTextSchema, RANKS, seedSchema } from '../search/options.ts';
import { answer } from '../server/client.ts';
import { libraryFolder, modelsFolder } from '../system/default-folders.ts';
import { packageFile } from '../system/package-file.ts';
import { listOf, parsedBy, withSetting } from './option-values.ts';
import { RemoteEngine } from './remote-engine.ts';
import { describe, search } from './search-commands.ts';
import { serve } from './serve-command.ts';
import { printStatus } from './status-command.ts';

const withQuery = (text: string, queries: string[]) => [...queries, parsedBy(queryTextSchema)(text)];
const portSchema = z.coerce.number('A port is a number from 0 to 65535.').int().min(0).max(65535);
const topOption = (usual: number) =>
  new Option('--top <n>', 'how many results').argParser(parsedBy(countSchema)).default(usual);
const bitsOption = (meaning: string) => new Option('--bits <n>', meaning).argParser(parsedBy(bitsSchema));
const hashBitsOption = () => bitsOption('with --rank hash: the code length, which is trained first if need be');
const backendOption = () =>
  new Option('--backend <name>', 'where training runs; auto is the fastest that works')
    .choices(BACKEND_CHOICES)
    .default('auto' as const);
const reportOption = () =>
  new Option('--report [file]', "write the HTML report (default: report.html in the run's folder)");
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
  .addOption(backendOption())
  .addOption(bitsOption('the code length (default: the present one, or 256)'))
  .option('--seed <n>', 'on one back end, one seed gives one result (default: 0)', parsedBy(seedSchema))
  .action(async ({ bits, seed, backend }) => {
    await using engine = new RemoteEngine(places());
    await engine.runJob((client) => answer(client.jobs.train.$post({ json: { bits, seed, backend } })));
    const status = await engine.status();
    if (status.photos === 0) console.error('The library has no photos yet, so there is nothing to learn.');
    await printStatus(engine, program.opts().json);
  });

program
  .command('cancel')
  .description('stop the indexing or training that another Hashlight is doing on this library')
  .action(async () => {
    await using engine = new RemoteEngine(places());
    await engine.ask((client) => client.jobs.cancel.$post());
  });

// The lab loads TF.js, which no other command should wait for.
const lab = () => import('./lab-commands.ts');

program
  .command('evaluate')
  .description("run the paper's evaluation on a data set")
  .argument('<dataset>', 'a captioned folder, a MAT file, or a release of MIRFlickr-25K, NUS-WIDE or COCO')
  .option('--method <names>', 'the methods', listOf(z.enum(METHODS)), [...METHODS])
  .option('--bits <lengths>', 'the code lengths', listOf(bitsSchema), [16, 32, 64, 128])
  .option('--seed <seeds>', 'with several, each figure is their mean', listOf(seedSchema), [0])
  .addOption(backendOption())
  .addOption(new Option('--preset <name>', "UCGKANH's settings").choices(PRESETS).default('ours' as const))
  .option('--set <name=value>', 'change one setting; may be repeated', withSetting, {})
  .option('--ablations', "also run the paper's ablations")
  .option('--sweeps', 'also vary λ, τ, L, K, α1 and α2')
  .addOption(reportOption())
  .option('--all', 'the ablations, the sweeps and the report')
  .option('--query <text>', "for the report's case study; may be repeated", withQuery, [])
  .option('--out <dir>', 'a new folder to keep the run in (default: one within the library)')
  .action(async (dataset, { method, bits, seed, backend, preset, set, all, ablations, sweeps, report, query, out }) => {
    const plan = { methods: method, bits, ablations: Boolean(ablations ?? all), sweeps: Boolean(sweeps ?? all) };
    const evaluation = {
      ...plan,
      dataset: resolve(dataset),
      preset,
      overrides: set,
      seeds: seed,
      backend,
      queries: query,
    };
    await (
      await lab()
    ).evaluateDataset(places(), evaluation, { out, report: report ?? all, json: program.opts().json });
  });

program
  .command('case-study')
  .description('give the 30 images closest in Hamming distance to texts, from a kept evaluation run')
  .argument('<run>', "the run's folder")
  .argument('[query...]', "default: the paper's two", withQuery, [])
  .addOption(bitsOption('the code length (default: the longest in the run)'))
  .addOption(reportOption())
  .action(async (run, queries, options) => {
    await (await lab()).reopenCaseStudy(places(), run, queries, { ...options, json: program.opts().json });
  });

program
  .command('serve')
  .description('serve the interface to a browser on this computer, and print its address')
  .argument('[folder...]', 'folders to add')
  .option('--port <n>', 'the port (default: any free one)', parsedBy(portSchema))
  .action((folders, { port }) => serve(places(), absolute(folders), { port, json: program.opts().json }));
