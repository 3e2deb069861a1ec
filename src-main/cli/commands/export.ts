import { resolve } from 'node:path';
import { sideSchema } from '../../search/options.ts';
import { answer } from '../../server/client.ts';
import { UserError } from '../../system/user-error.ts';
import { chosenIds, FILES_HELP, idsOfFiles } from '../chosen-photos.ts';
import { saveAsNew } from '../new-file.ts';
import { parsedBy } from '../option-values.ts';
import { complain, count, print } from '../output.ts';
import { program } from '../program.ts';
import { withEngine } from '../remote-engine.ts';

const complainOf = (failed: { path: string; reason: string }[]) => {
  for (const { path, reason } of failed) complain(`${path}: ${reason}`);
};

program
  .command('export')
  .description('copy photos to a folder, or list them in a .csv or .json file; nothing is overwritten')
  .argument('<destination>')
  .argument('[file...]', FILES_HELP)
  .option('--search <text>', 'the matches of this search')
  .option('--collection <name>', "this collection's photos")
  .option(
    '--size <pixels>',
    'write JPEGs with this longest side and no metadata, in place of originals',
    parsedBy(sideSchema),
  )
  .action((destination, files, { size, ...choice }) =>
    withEngine(async (engine) => {
      if (/\.(xlsx?|ods|numbers|tsv|txt|jsonl|zip|jpe?g)$/i.test(destination))
        throw new UserError(`Cannot export as ${destination}. Name a folder, or a list that ends in .csv or .json.`);
      const photoIds = await chosenIds(engine, files, choice);
      const format = /\.(csv|json)$/.exec(destination.toLowerCase())?.[1] as 'csv' | 'json' | undefined;
      if (format) {
        if (size) throw new UserError('--size goes with a folder, and not with a list.');
        const path = await saveAsNew(
          destination,
          await engine.ask((client) => client.export.list.$post({ json: { photoIds, format } })),
        );
        return print({ written: [path], photos: photoIds.length }, [
          `Listed ${count(photoIds.length, 'photo')} in ${path}`,
        ]);
      }
      const json = { photoIds, folder: resolve(destination), side: size };
      const report = await engine.runJob((client) => answer(client.export.files.$post({ json })));
      print(report, [
        `Wrote ${count(report.written.length, 'file')} to ${json.folder}`,
        ...(size
          ? []
          : [
              `A position is in ${report.withPosition} of them.${report.withPosition > 0 ? ' --size writes JPEGs with none.' : ''}`,
            ]),
      ]);
      complainOf(report.failed);
    }),
  );

program
  .command('sidecars')
  .description('show what your captions and keywords would add to XMP sidecars, and with --write, add it')
  .argument('[file...]', `${FILES_HELP} (default: those that you have tagged)`)
  .option('--write', 'merge it into the sidecars')
  .action((files, { write = false }) =>
    withEngine(async (engine) => {
      const json = { write, photoIds: files.length > 0 ? await idsOfFiles(engine, files) : undefined };
      const { sidecars, failed } = await engine.runJob((client) => answer(client.export.sidecars.$post({ json })));
      for (const sidecar of sidecars) {
        print({ ...sidecar, written: write }, [
          `${sidecar.path}${sidecar.isNew ? ' (new)' : ''}`,
          ...sidecar.captions.map((text) => `  + caption: ${text}`),
          ...sidecar.keywords.map((text) => `  + keyword: ${text}`),
        ]);
      }
      if (sidecars.length === 0) console.error('There is nothing to add.');
      else if (!write) console.error('Nothing has been written. Add --write to do so.');
      complainOf(failed);
    }),
  );
