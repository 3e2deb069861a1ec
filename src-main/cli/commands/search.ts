import { readFile, stat } from 'node:fs/promises';
import { Option } from '@commander-js/extra-typings';
import { countSchema, type Example, queryTextSchema, type RankOptions, RANKS, shortlistSchema, SORTS } from '../../search/options.ts';
import { answer, type Found } from '../../server/client.ts';
import { checkQueryPicture } from '../../system/limits.ts';
import { blame, UserError } from '../../system/user-error.ts';
import { answersTo, linesOfInput } from '../answers.ts';
import { bitsOption, oneMore, parsedBy } from '../option-values.ts';
import { describeReading, print, printable, scored } from '../output.ts';
import { absolute, program } from '../program.ts';
import { type RemoteEngine, withEngine } from '../remote-engine.ts';

const topOption = (usual: number) =>
  new Option('--top <n>', 'how many results').argParser(parsedBy(countSchema)).default(usual);
const hashBitsOption = () => bitsOption('with --rank hash: the code length, which is trained first if need be');
const rankOption = () =>
  new Option(
    '--rank <how>',
    'default: shortlist by code, then score; exact: score everything; hash: Hamming distance alone',
  )
    .choices(RANKS)
    .default('default' as const);

program
  .command('search')
  .description('find photos from words, from pictures, or from both')
  .argument(
    '[text...]',
    'what to find, with any filters and -exclusions; - reads one search a line from standard input',
  )
  .option('--like <file>', 'a picture that they should be like; may be repeated', oneMore, [])
  .option('--unlike <file>', 'a picture that they should be less like; may be repeated', oneMore, [])
  .option('--saved <name>', 'begin with the text of a saved search')
  .option('--all', 'go on past the relevance cutoff')
  .option('--literal', 'take no ordinary words for a date or a place')
  .option('--no-stacks', 'list copies and the frames of a burst one by one')
  .addOption(new Option('--sort <by>', 'the order of the matches').choices(SORTS).default('relevance' as const))
  .addOption(topOption(30))
  .addOption(rankOption())
  .addOption(hashBitsOption())
  .option('--shortlist <n>', 'how many photos to pick by code and then score', parsedBy(shortlistSchema))
  // So that -grass is an exclusion.
  .allowUnknownOption()
  .action((typed, { like, unlike, saved, ...options }) =>
    withEngine(
      async (engine) => {
        const mistake = typed.find((word) => /^--\w/.test(word));
        if (mistake) throw new UserError(`There is no option ${mistake}. See \`hashlight search --help\`.`);
        const words = saved === undefined ? typed : [await savedText(engine, saved), ...typed];
        if (words.length + like.length === 0)
          throw new UserError('Give either words to search for, or a picture with --like FILE.');
        await getReady(engine, options, like.length + unlike.length > 0);
        const examplesOf = (files: string[]) => Promise.all(absolute(files).map((path) => exampleOf(engine, path)));
        const request = { ...options, like: await examplesOf(like), unlike: await examplesOf(unlike) };

        const search = async (text: string) => {
          if (words.length > 0) checkText(text);
          const start = performance.now();
          const found = await engine.ask((client) => answer(client.search.$post({ json: { ...request, text } })));
          return {
            query: text || absolute(like).join(' '),
            ms: Number((performance.now() - start).toFixed(1)),
            ...found,
          };
        };
        const isBatch = words.join(' ') === '-';
        for await (const found of answersTo(isBatch ? linesOfInput() : [words.join(' ')], search))
          printFound(found, isBatch);
      },
      { willSearch: typed.length > 0 },
    ),
  );

program
  .command('describe')
  .description("give the library's closest captions for pictures, and suggest keywords")
  .argument('<file...>')
  .addOption(topOption(10))
  .addOption(rankOption())
  .addOption(hashBitsOption())
  .action((files, options) =>
    withEngine(async (engine) => {
      await getReady(engine, options, true);
      const describe = async (path: string) => {
        const json = { ...options, example: await exampleOf(engine, path) };
        return { path, ...(await engine.ask((client) => answer(client.describe.$post({ json })))) };
      };
      for await (const found of answersTo(absolute(files), describe)) {
        const captions = found.captions.map(({ text, score, photo }) => ({ text, score, path: photo.path }));
        print({ ...found, captions }, [
          found.path,
          ...captions.map(({ text, score }) => scored(score, text)),
          `Keywords: ${found.keywords.map(({ text }) => text).join(', ')}`,
          '',
        ]);
      }
    }),
  );

/** Fetches the model and trains the codes that a search needs, if they are not there yet. */
async function getReady(engine: RemoteEngine, { rank, bits }: RankOptions, hasPictures: boolean) {
  if (bits !== undefined && rank !== 'hash') throw new UserError('--bits goes with --rank hash.');
  const { library, photos, modelReady, hashing, codeLengths } = await engine.status();
  if (photos === 0)
    console.error(`The library ${library} has no photos yet. Add some with \`hashlight index FOLDER\`.`);
  if (!modelReady && (photos > 0 || hasPictures)) await engine.runJob((client) => answer(client.jobs.model.$post()));
  if (rank === 'hash' && !codeLengths.includes(bits ?? hashing.bits)) {
    await engine.runJob((client) => answer(client.jobs.train.$post({ json: { bits, activate: bits === undefined } })));
  }
}

/** Sends a picture's bytes, since the engine reads no path on request. The library's own embedding serves for one that is offline. */
async function exampleOf(engine: RemoteEngine, path: string): Promise<Example> {
  try {
    checkQueryPicture((await stat(path)).size);
    const init = { body: await readFile(path) };
    return await engine.ask((client) => answer(client.examples.$post({}, { init })));
  } catch (error) {
    if (!(error instanceof UserError || (error as NodeJS.ErrnoException).syscall)) throw error;
    const [known] = await engine.ask((client) => answer(client.photos.at.$post({ json: { paths: [path] } })));
    return known && 'id' in known ? known.id : blame(path)(error);
  }
}

async function savedText(engine: RemoteEngine, name: string): Promise<string> {
  const searches = await engine.ask((client) => answer(client.searches.$get()));
  const wanted = name.trim().normalize();
  const saved =
    searches.find((search) => search.name === wanted) ??
    searches.find((search) => search.name.toLowerCase() === wanted.toLowerCase());
  if (!saved) throw new UserError(`There is no saved search named "${name}".`);
  return saved.text;
}

function checkText(text: string) {
  const { error } = queryTextSchema.safeParse(text);
  if (error)
    throw new UserError(
      `Cannot search for "${text.slice(0, 30)}${text.length > 30 ? '…' : ''}". ${error.issues[0]!.message}`,
    );
}

function printFound(found: Found & { query: string }, isBatch: boolean) {
  const results = found.results.map(({ path, score, id, offline, why, weak, pairedWith, stack }) => ({
    ...{ path, score, id, offline, why, weak, pairedWith },
    stack: stack.map((photo) => photo.path),
  }));
  const lines = results.map(({ path, score, offline, why, weak, stack }) => {
    const marks = [
      ...why,
      offline && 'offline',
      weak && 'weak',
      stack.length > 0 && `${stack.length} more in its stack`,
    ].filter(Boolean);
    return scored(score, marks.length > 0 ? `${path}  (${marks.join('; ')})` : path);
  });
  if (!program.opts().json) for (const remark of remarksOn(found)) console.error(printable(remark));
  print({ ...found, results }, isBatch ? [found.query, ...lines, ''] : lines);
}

function remarksOn({ reading, message, hasWeaker }: Found): string[] {
  const { parts } = reading;
  const undo = parts.some((part) => part.kind === 'filter' && part.guessed)
    ? ' (--literal takes the words as they are)'
    : '';
  return [
    parts.length > 0 && describeReading(reading) + undo,
    message && `${message}${hasWeaker ? ' --all shows the closest.' : ''}`,
  ].filter((remark) => typeof remark === 'string');
}
