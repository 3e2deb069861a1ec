import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pMapIterable } from 'p-map';
import { checkQueryPicture } from '../media/picture-checks.ts';
import { queryTextSchema, type RankOptions } from '../search/options.ts';
import { answer } from '../server/client.ts';
import { blame, UserError } from '../system/user-error.ts';
import { complain, print, scored } from './output.ts';
import type { RemoteEngine } from './remote-engine.ts';

type Options = RankOptions & { json?: boolean };

/** One for each of the engine's search workers. Answers are printed in the order asked. */
const IN_FLIGHT = { concurrency: 2 };

/** Fetches the model and trains the codes that a search needs, if they are not there yet. */
async function getReady(engine: RemoteEngine, { rank, bits }: RankOptions, { evenIfEmpty = false } = {}) {
  if (bits !== undefined && rank !== 'hash') throw new UserError('--bits goes with --rank hash.');
  const { library, photos, modelReady, hashing, codeLengths } = await engine.status();
  if (photos === 0)
    console.error(`The library ${library} has no photos yet. Add some with \`hashlight index FOLDER\`.`);
  if (!modelReady && (photos > 0 || evenIfEmpty)) await engine.runJob((client) => answer(client.jobs.model.$post()));
  if (rank === 'hash' && !codeLengths.includes(bits ?? hashing.bits)) {
    await engine.runJob((client) => answer(client.jobs.train.$post({ json: { bits, activate: bits === undefined } })));
  }
}

const asQuery = ({ top, rank, bits }: RankOptions) => ({ top: String(top), rank, bits: bits?.toString() });

/** Sends a picture's bytes, since the engine reads no path on request. A fault of the file's own names it. */
async function withPicture<Result>(path: string, send: (init: RequestInit) => Promise<Result>) {
  try {
    checkQueryPicture(path, (await stat(path)).size);
    return await send({ body: await readFile(path) });
  } catch (error) {
    if (!(error instanceof UserError || (error as NodeJS.ErrnoException).syscall)) throw error;
    return blame(path)(error);
  }
}

/** The answers, in order. A question that is refused is reported, and the rest go on. */
async function* answersTo<Answer>(
  questions: AsyncIterable<string> | string[],
  ask: (question: string) => Promise<Answer>,
) {
  const tryToAsk = (question: string) =>
    ask(question).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      complain(error.message);
    });
  for await (const found of pMapIterable(questions, tryToAsk, IN_FLIGHT)) if (found) yield found;
}

export async function search(engine: RemoteEngine, words: string[], options: Options & { like?: string }) {
  const { json, like, top, rank, bits } = options;
  if ((words.length === 0) === (like === undefined)) {
    throw new UserError('Give either words to search for, or a picture with --like FILE.');
  }
  await getReady(engine, options);

  const byWords = (text: string) => {
    const { error } = queryTextSchema.safeParse(text);
    if (error)
      throw new UserError(
        `Cannot search for "${text.slice(0, 30)}${text.length > 30 ? '…' : ''}". ${error.issues[0]!.message}`,
      );
    return engine.ask((client) => answer(client.search.$post({ json: { text, top, rank, bits } })));
  };
  const byPicture = (path: string) =>
    withPicture(path, (init) =>
      engine.ask((client) => answer(client.similar.$post({ query: asQuery(options) }, { init }))),
    );
  const timed = async (query: string) => {
    const start = performance.now();
    const { results, reranked } = await (like === undefined ? byWords : byPicture)(query);
    return { query, ms: Number((performance.now() - start).toFixed(1)), reranked, results };
  };

  const text = like === undefined ? words.join(' ') : resolve(like);
  const isBatch = text === '-';
  for await (const found of answersTo(isBatch ? linesOfInput() : [text], timed)) {
    const results = found.results.map(({ id, path, score, offline }) => ({ path, score, id, offline }));
    const lines = results.map(({ path, score, offline }) => scored(score, offline ? `${path} (offline)` : path));
    print(json, { ...found, results }, isBatch ? [found.query, ...lines, ''] : lines);
  }
}

async function* linesOfInput() {
  for await (const line of createInterface({ input: process.stdin })) if (line.trim() !== '') yield line.trim();
}

export async function describe(engine: RemoteEngine, files: string[], options: Options) {
  await getReady(engine, options, { evenIfEmpty: true });
  const describeFile = (path: string) =>
    withPicture(path, async (init) => ({
      path,
      ...(await engine.ask((client) => answer(client.describe.$post({ query: asQuery(options) }, { init })))),
    }));

  for await (const found of answersTo(
    files.map((file) => resolve(file)),
    describeFile,
  )) {
    const captions = found.captions.map(({ text, score, photo }) => ({ text, score, path: photo.path }));
    print(options.json, { ...found, captions }, [
      found.path,
      ...captions.map(({ text, score }) => scored(score, text)),
      `Keywords: ${found.keywords.map(({ text }) => text).join(', ')}`,
      '',
    ]);
  }
}
