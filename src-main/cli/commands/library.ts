import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { TRAINED_METHODS } from '../../hashing/methods.ts';
import { processorSchema, seedSchema } from '../../search/options.ts';
import { answer } from '../../server/client.ts';
import { groupByReason } from '../../system/problem-groups.ts';
import { backendOption, bitsOption, parsedBy } from '../option-values.ts';
import { inBytes, print } from '../output.ts';
import { absolute, program } from '../program.ts';
import { type RemoteEngine, withEngine } from '../remote-engine.ts';

const FILES_A_REASON = 10;

async function printStatus(engine: RemoteEngine) {
  const { library, folders, excluded, photos, offline, onlineOnly, captions, hashing } = await engine.status();
  const problems = await engine.ask((client) => answer(client.problems.$get()));
  const number = (value: number) => value.toLocaleString('en');
  print({ photos, captions, offline, onlineOnly, ...problems, hashing, folders, excluded, library }, [
    `Library   ${library}`,
    ...folders.map((folder) => `Folder    ${folder}`),
    ...excluded.map((entry) => `Excluded  ${entry}`),
    `Photos    ${number(photos)}${offline > 0 ? ` (${number(offline)} offline)` : ''}`,
    `Captions  ${number(captions)}`,
    `Codes     ${hashing.bits > 0 ? `${hashing.method}, ${hashing.bits} bits` : 'not trained yet'}`,
    `Skipped   ${number(problems.skipped.length)}${onlineOnly > 0 ? ` (${number(onlineOnly)} online only)` : ''}`,
    ...groupByReason(problems, FILES_A_REASON).flatMap(({ reason, lines }) => [
      '',
      reason,
      ...lines.map((line) => `  ${line}`),
    ]),
  ]);
}

const runThenPrintStatus = (start: Parameters<RemoteEngine['runJob']>[0]) =>
  withEngine(async (engine) => {
    await engine.runJob(start);
    await printStatus(engine);
  });

program
  .command('index')
  .description('add folders and bring the library up to date (with none: the known ones, or else Pictures)')
  .argument('[folder...]')
  .option('--no-train', 'do not train, even if it is due')
  .option('--retry', "read the skipped files again, and check the library's stores row by row")
  .option('--download', 'read online-only files, which downloads them')
  .action((folders, options) =>
    runThenPrintStatus((client) =>
      answer(client.jobs.update.$post({ json: { folders: absolute(folders), ...options } })),
    ),
  );

program
  .command('status')
  .description('say what the library holds, and which files were skipped')
  .action(() => withEngine(printStatus));

program
  .command('remove')
  .description('take folders out of the library; their files are left alone')
  .argument('<folder...>')
  .action((folders) =>
    runThenPrintStatus((client) => answer(client.jobs.remove.$post({ json: { folders: absolute(folders) } }))),
  );

program
  .command('exclude')
  .description('leave files or folders out of the library')
  .argument('<entry...>', "a path, or a pattern for names anywhere, such as '*.gif' or Screenshots")
  .option('--undo', 'let them in again')
  .action((typed, { undo }) => {
    const entries = typed.map((entry) => (/[/\\]/.test(entry) || existsSync(entry) ? resolve(entry) : entry));
    return runThenPrintStatus((client) =>
      answer(client.jobs[undo ? 'include' : 'exclude'].$post({ json: { entries } })),
    );
  });

program
  .command('train')
  .description('train the codes that search uses, or learn your keywords, now')
  .addOption(
    new Option('--method <name>', 'ucgkanh is for search; adversarial learns to suggest your keywords')
      .choices(TRAINED_METHODS)
      .default('ucgkanh' as const),
  )
  .addOption(backendOption())
  .addOption(bitsOption('the code length (default: the present one, or 256; 64 for keywords)'))
  .option('--seed <n>', 'on one back end, one seed gives one result (default: 0)', parsedBy(seedSchema))
  .action(({ method, bits, seed, backend }) =>
    withEngine(async (engine) => {
      await engine.runJob((client) => answer(client.jobs.train.$post({ json: { method, bits, seed, backend } })));
      if ((await engine.status()).photos === 0)
        console.error('The library has no photos yet, so there is nothing to learn.');
      await printStatus(engine);
    }),
  );

program
  .command('cancel')
  .description('stop the indexing or training that another Hashlight is doing on this library, until the next `index`')
  .action(() => withEngine((engine) => engine.ask((client) => client.jobs.pause.$post())));

program
  .command('settings')
  .description("show or change the library's settings, and show its use of the disk")
  .option('--processor <percent>', 'how much of the processor indexing may use', parsedBy(processorSchema))
  .addOption(backendOption())
  .action((json) =>
    withEngine(async (engine) => {
      const settings = await engine.ask((client) => answer(client.settings.$post({ json })));
      const bytes = await engine.ask((client) => answer(client.disk.$get()));
      const sizes = Object.entries(bytes).map(([part, size]) => `${part} ${inBytes(size)}`);
      print({ ...settings, bytes }, [
        `Processor  ${settings.processor}%`,
        `Back end   ${settings.backend}`,
        `Encoder    ${settings.encoder.device} (${settings.encoder.reason})`,
        `Disk       ${sizes.join(', ')}`,
      ]);
    }),
  );
