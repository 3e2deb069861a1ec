import type { Details } from '../../library/photo-details.ts';
import { describeExposure } from '../../media/metadata/exposure.ts';
import { answer } from '../../server/client.ts';
import { UserError } from '../../system/user-error.ts';
import { answersTo } from '../answers.ts';
import { chosenIds, FILES_HELP, idsOfFiles } from '../chosen-photos.ts';
import { oneMore } from '../option-values.ts';
import { print } from '../output.ts';
import { program } from '../program.ts';
import { type RemoteEngine, withEngine } from '../remote-engine.ts';

const detailsOf = (engine: RemoteEngine, id: number) =>
  engine.ask((client) => answer(client.photos[':id'].$get({ param: { id: String(id) } })));

program
  .command('show')
  .description('say what the library knows of photos')
  .argument('<file...>')
  .action((files) =>
    withEngine(async (engine) => {
      const show = async (file: string) => detailsOf(engine, (await idsOfFiles(engine, [file]))[0]!);
      for await (const details of answersTo(files, show)) printDetails(details);
    }),
  );

program
  .command('tag')
  .description('add your own keywords and captions to photos; their files are left alone')
  .argument('[file...]', FILES_HELP)
  .option('--search <text>', 'the matches of this search')
  .option('--collection <name>', "this collection's photos")
  .option('--keyword <text>', 'may be repeated', oneMore, [])
  .option('--caption <text>', 'may be repeated', oneMore, [])
  .option('--remove', 'take them off again')
  .action((files, { keyword: keywords, caption: captions, remove, ...choice }) =>
    withEngine(async (engine) => {
      if (keywords.length + captions.length === 0) throw new UserError('Give a --keyword or a --caption.');
      const json = {
        photoIds: await chosenIds(engine, files, choice),
        [remove ? 'remove' : 'add']: { keywords, captions },
      };
      await engine.ask((client) => client.words.$post({ json }));
      for (const id of json.photoIds) printDetails(await detailsOf(engine, id));
    }),
  );

function printDetails(photo: Details) {
  const { gps, rating } = photo;
  const facts = [
    ['Picture', `${photo.width} × ${photo.height}, ${photo.format.toUpperCase()}${photo.offline ? ', offline' : ''}`],
    ['Paired with', photo.pairedWith],
    ['Taken', photo.takenAt],
    ['Camera', photo.camera],
    ['Lens', photo.lens],
    ['Exposure', describeExposure(photo)],
    ['Rating', rating === -1 ? 'rejected' : rating?.toString()],
    ['Position', gps && `${gps.lat.toFixed(5)}, ${gps.lon.toFixed(5)}`],
    ['Place', photo.place],
    ...photo.captions.map((caption) => ['Caption', caption]),
    ['Keywords', photo.keywords.join(', ')],
    ['Collections', photo.collections.join(', ')],
  ];
  print(photo, [
    photo.path,
    ...facts.flatMap(([name, value]) => (value ? [`  ${name!.padEnd(12)} ${value}`] : [])),
    '',
  ]);
}
