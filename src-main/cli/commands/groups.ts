import { folded } from '../../library/words/tokens.ts';
import { answer, type Client } from '../../server/client.ts';
import { chunks } from '../../system/matrix.ts';
import { UserError } from '../../system/user-error.ts';
import { count, inBytes, print } from '../output.ts';
import { program } from '../program.ts';
import { withEngine } from '../remote-engine.ts';

const HEADINGS = { exact: 'The same bytes', near: 'The same photo, saved differently' };
const LISTED_AT_ONCE = 5_000;

program
  .command('duplicates')
  .description('list exact and near copies, the best of each group first; nothing is deleted')
  .action(() =>
    withEngine(async (engine) => {
      const { groups } = await engine.runJob((client) => answer(client.duplicates.$post()));
      for (const { kind, photos } of groups) {
        print({ kind, paths: photos.map(({ path }) => path), photos }, [
          `${HEADINGS[kind]}:`,
          ...photos.map(
            ({ path, width, height, bytes, annotated }) =>
              `  ${path}  (${width} × ${height}, ${inBytes(bytes)}${annotated ? ', with a sidecar or your own tags' : ''})`,
          ),
        ]);
      }
      const spare = groups.flatMap(({ photos }) => photos.slice(1));
      const size = inBytes(spare.reduce((sum, { bytes }) => sum + bytes, 0));
      console.error(
        groups.length === 0
          ? 'No copies were found.'
          : `${count(groups.length, 'group')}. All but the first of each: ${count(spare.length, 'file')}, ${size}.`,
      );
    }),
  );

const photosOf = (client: Client, photoIds: number[]) => answer(client.photos.$post({ json: { photoIds } }));

async function listThemes(client: Client) {
  const themes = await answer(client.themes.$get());
  for (const { id, name, photos, cover } of themes) {
    const paths = (await photosOf(client, cover)).map(({ path }) => path);
    print({ id, name, photos, cover: paths }, [`${name}  (${count(photos, 'photo')})`]);
  }
  if (themes.length === 0) console.error('The library has no photos yet. `hashlight index FOLDER` adds some.');
}

async function listTheme(client: Client, name: string) {
  const theme = (await answer(client.themes.$get())).find((theme) => folded(theme.name) === folded(name));
  if (!theme) throw new UserError(`No theme is called “${name}”. \`hashlight themes\` lists them.`);
  const { ids } = await answer(client.themes[':id'].$get({ param: { id: String(theme.id) } }));
  for (const chunk of chunks(ids, LISTED_AT_ONCE))
    for (const photo of await photosOf(client, chunk)) print(photo, [photo.path]);
}

program
  .command('themes')
  .description('list the themes that the photos fall into, or the photos of one, the most typical first')
  .argument('[name...]')
  .action((words) =>
    withEngine((engine) =>
      engine.ask((client) => (words.length > 0 ? listTheme(client, words.join(' ')) : listThemes(client))),
    ),
  );
