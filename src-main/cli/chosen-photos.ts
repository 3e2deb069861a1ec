import { answer } from '../server/client.ts';
import { UserError } from '../system/user-error.ts';
import { linesOfInput } from './answers.ts';
import { describeReading, printable } from './output.ts';
import { absolute } from './program.ts';
import type { RemoteEngine } from './remote-engine.ts';

export const FILES_HELP = 'photos in the library; - reads their paths from standard input';

/** The ids of the photos at these paths. If one is not in the library, nothing is done with any. */
export async function idsOfFiles(engine: RemoteEngine, files: string[]): Promise<number[]> {
  const paths = absolute(files.join() === '-' ? await Array.fromAsync(linesOfInput()) : files);
  const found = await engine.ask((client) => answer(client.photos.at.$post({ json: { paths } })));
  return found.map((photo, index) => {
    if ('reason' in photo) throw new UserError(`${paths[index]}: ${photo.reason}`);
    return photo.id;
  });
}

/** The photos named as files, as a search, or as a collection. */
export async function chosenIds(
  engine: RemoteEngine,
  files: string[],
  { search, collection }: { search?: string; collection?: string },
) {
  const ids = await idsOfFiles(engine, files);
  if (files.length === 0 && search === undefined && collection === undefined)
    throw new UserError('Say which photos: name files, or use --search or --collection.');
  const found = search === undefined ? [] : await matchesOf(engine, search);
  const collected =
    collection === undefined
      ? []
      : (await engine.ask((client) => answer(client.layout.$post({ json: { collection } })))).ids;
  return [...new Set([...ids, ...found.map(({ id }) => id), ...collected])];
}

/** Guesses are not matches, so a search with only those is refused. */
async function matchesOf(engine: RemoteEngine, text: string) {
  const json = { text, top: 10_000_000, stacks: false };
  const { results, reading, message } = await engine.ask((client) => answer(client.search.$post({ json })));
  if (message) throw new UserError(`There is no match for "${text}". \`hashlight search\` shows what is closest.`);
  if (reading.parts.length > 0) console.error(printable(describeReading(reading)));
  return results;
}
