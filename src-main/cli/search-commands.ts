import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pMapIterable } from 'p-map';
import type { RankOptions } from '../search/options.ts';
import { answer, type Client } from '../server/client.ts';
import { LIMITS, PICTURE_TOO_LARGE } from '../system/limits.ts';
import { fileProblem, UserError } from '../system/user-error.ts';
import { print, printable, scored } from './output.ts';
import type { RemoteEngine } from './remote-engine.ts';

type Options = RankOptions & { json?: boolean };

/** One for each of the engine's search workers. Answers are printed in the order asked. */
const IN_FLIGHT = { concurrency: 2 };

/** Fetches the model and trains the codes that a search needs, if they are not there yet. */
async function getReady(engine: RemoteEngine, { rank, bits }: RankOptions, { evenIfEmpty = false } = {}) {
  if (bits !== undefined && rank !== 'hash') throw new UserError('--bits goes with --rank hash.');
  const { photos, modelReady, hashing, codeLengths } = await engine.status();
  if (photos === 0) console.error('The library has no photos yet. Add some with `hashlight index FOLDER`.');
  if (!modelReady && (photos > 0 || evenIfEmpty)) await engine.runJob((client) => answer(client.jobs.model.$post()));
  if (rank === 'hash' && !codeLengths.includes(bits ?? hashing.bits)) {
    await engine.runJob((client) => answer(client.jobs.train.$post({ json: { bits, activate: bits === undefined } })));
  }
}

const asQuery = ({ top, rank, bits }: RankOptions) => ({ top: String(top), rank, bits: bits?.toString() });

/** Sends a picture's bytes, since the engine reads no path on request. A failure names the file. */
async function withPicture<Result>(path: string, send: (body: Uint8Array<ArrayBuffer>) => Promise<Result>) {
  try {
    if ((await stat(path)).size > LIMITS.droppedPictureBytes) throw new UserError(PICTURE_TOO_LARGE);
    return await send(await readFile(path));
  } catch (error) {
    throw new UserError(`Cannot read ${path}. ${fileProblem(error)}`);
  }
}

export async function search(engine: RemoteEngine, words: string[], options: Options & { like?: string }) {
  const { json, like, top, rank, bits } = options;
  if ((words.length === 0) === (like === undefined)) {
    throw new UserError('Give either words to search for, or a picture with --like FILE.');
  }
  await getReady(engine, options);

  const byWords = (text: string) =>
    engine.ask((client) => answer(client.search.$post({ json: { text, top, rank, bits } })));
  const byPicture = (path: string) =>
    withPicture(path, (body) =>
      engine.ask((client) => answer(client.similar.$post({ query: asQuery(options) }, { init: { body } }))),
    );
  const timed = async (query: string) => {
    const start = performance.now();
    const { results, reranked } = await (like === undefined ? byWords : byPicture)(query);
    return { query, ms: Number((performance.now() - start).toFixed(1)), reranked, results };
  };

  const text = like === undefined ? words.join(' ') : resolve(like);
  const isBatch = text === '-';
  for await (const found of pMapIterable(isBatch ? linesOfInput() : [text], timed, IN_FLIGHT)) {
    const results = found.results.map(({ id, path, score, offline }) => ({ path, score, id, offline }));
    const lines = results.map(({ path, score, offline }) => scored(score, offline ? `${path} (offline)` : path));
    print(json, { ...found, results }, isBatch ? [found.query, ...lines, ''] : lines);
  }
}

async function* linesOfInput() {
  for await (const line of createInterface({ input: process.stdin })) if (line.trim() !== '') yield line.trim();
}

/** A picture that cannot be read is reported, and the rest go on. */
export async function describe(engine: RemoteEngine, files: string[], options: Options) {
  await getReady(engine, options, { evenIfEmpty: true });
  const ask = (body: Uint8Array<ArrayBuffer>) => (client: Client) =>
    answer(client.describe.$post({ query: asQuery(options) }, { init: { body } }));
  const describeFile = (path: string) =>
    withPicture(path, async (body) => ({ path, ...(await engine.ask(ask(body))) })).catch((error: UserError) => error);

  for await (const found of pMapIterable(
    files.map((file) => resolve(file)),
    describeFile,
    IN_FLIGHT,
  )) {
    if (found instanceof UserError) {
      console.error(`hashlight: ${printable(found.message)}`);
      process.exitCode = 1;
      continue;
    }
    const captions = found.captions.map(({ text, score, photo }) => ({ text, score, path: photo.path }));
    print(options.json, { ...found, captions }, [
      found.path,
      ...captions.map(({ text, score }) => scored(score, text)),
      `Keywords: ${found.keywords.map(({ text }) => text).join(', ')}`,
      '',
    ]);
  }
}
