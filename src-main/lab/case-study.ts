import pMap from 'p-map';
import { HashFunctions } from '../hashing/hash-functions.ts';
import { type Modality, OTHER } from '../hashing/modality.ts';
import { useWasmBackend } from '../hashing/tensorflow.ts';
import { dot, stackRows, unitLength } from '../system/matrix.ts';
import { topOf } from '../system/top-k.ts';
import { UserError } from '../system/user-error.ts';
import type { FeatureExtractor } from './features.ts';
import { type Method, METHODS } from './plan.ts';
import type { Results, Row } from './results.ts';
import { closestCodes } from './retrieval.ts';
import { codesName, type Item, type SavedRun } from './saved-run.ts';

/** From the paper's section 4.9. */
export const PAPER_QUERIES = [
  'blue cloud mountain still british columbia hiking',
  'books laptop mouse white pink phone college summer',
];
export const TOP = 30;
const FILES_AT_ONCE = 4;
const NO_EXACT_RANKING = "An exact ranking needs SigLIP's features, and this run was made with others.";
const NO_NEW_PICTURES = "This run's features are not SigLIP's, so it takes only the pictures of its own query pairs.";

export type Extractor = Pick<FeatureExtractor, 'text' | 'picture'>;

interface Options {
  queries: string[];
  method?: Method;
  bits?: number;
  /** What the queries are. A picture's finds texts. */
  modality?: Modality;
  /** With this the ranking is the exact one, and the distances are only told. */
  exactBy?: Extractor;
}

export interface CaseStudy {
  query: string;
  method: string;
  bits: number;
  /** The query's. */
  code: string;
  /** For a query pair, `relevant` says whether a result shares a label with it. */
  results: (Item & ReturnType<typeof compared> & { relevant?: boolean })[];
}

/** Bit `b` of byte `i` is output `8i + b`. */
export const hexOf = (code: Uint8Array): string => Buffer.from(code).toString('hex');

/** An item's code, and its Hamming distance from a query's. */
export const compared = (code: Uint8Array, query: Uint8Array) => ({
  code: hexOf(code),
  distance: closestCodes(query, code, 8 * code.length, 1)[0]![0]!.score,
});

/** The rows whose codes a run keeps: UCGKANH's first, and the longest first. */
export const studiedRows = ({ rows }: Results): Row[] =>
  rows
    .filter((row) => row.bits !== null && !row.ablation && !row.sweep)
    .sort((a, b) => METHODS.indexOf(a.method) - METHODS.indexOf(b.method) || b.bits! - a.bits!);

/**
 * The database's 30 images closest in Hamming distance to each text. Where the texts' features are not
 * SigLIP's, words cannot be encoded, and a query is `#N`: the text of the Nth query pair.
 */
export async function caseStudies(
  run: SavedRun,
  { queries, method, bits: wanted, modality = 'text', exactBy }: Options,
  embed: (query: string) => Promise<Float32Array>,
): Promise<CaseStudy[]> {
  const results = await run.readResults();
  const row = studiedRows(results).find(
    (kept) => kept.method === (method ?? kept.method) && kept.bits === (wanted ?? kept.bits),
  );
  if (!row) {
    const which = [wanted && ` of ${wanted} bits`, method && ` by ${method}`].join('');
    throw new UserError(`The run in ${run.folder} has no codes${which}.`);
  }
  const [bits, among] = [row.bits!, OTHER[modality]];
  const [split, { heads, codes }] = await Promise.all([run.readSplit(), run.readCodes(codesName(row))]);
  const isEncoded = results.encodesText && split.database[0]!.path !== undefined;
  const codeAt = (packed: Uint8Array, at: number) => packed.subarray((at * bits) / 8, ((at + 1) * bits) / 8);
  if (exactBy && !isEncoded) throw new UserError(NO_EXACT_RANKING);
  await useWasmBackend();
  using functions = new HashFunctions(heads);

  async function study(query: string): Promise<CaseStudy> {
    if (modality === 'image' && !isEncoded && !query.startsWith('#')) throw new UserError(NO_NEW_PICTURES);
    const position = queryPosition(query, results);
    const pair = position === undefined ? undefined : split.query[position]!;
    const embedding = pair ? exactBy && (await featuresOf(pair, modality, exactBy)) : await embed(query);
    const code = pair ? codeAt(codes.query[modality], position!) : functions.encode(modality, stackRows([embedding!]));
    const closest = exactBy
      ? await closestFeatures(run, embedding!, among, exactBy)
      : closestCodes(code, codes.database[among], bits, TOP)[0]!;
    return {
      query: pair ? `${query} (${pair.text ?? pair.labels.join(', ')})` : query,
      method: row!.method,
      bits,
      code: hexOf(code),
      results: closest.map(({ id }) => {
        const item = split.database[id]!;
        const relevant = pair?.labels.some((label) => item.labels.includes(label));
        return { ...item, ...compared(codeAt(codes.database[among], id), code), relevant };
      }),
    };
  }
  return await pMap(queries.length > 0 ? queries : usualQueries(results, modality), study, { concurrency: 1 });
}

const usualQueries = ({ encodesText, split }: Results, modality: Modality) =>
  encodesText && modality === 'text' ? PAPER_QUERIES : ['#1', '#2'].slice(0, split.query);

const featuresOf = ({ path, text }: Item, modality: Modality, extractor: Extractor) =>
  modality === 'image' ? extractor.picture(path!) : extractor.text(text!);

/** By the cosine of SigLIP's features, as the evaluation's `exact` ranks. */
async function closestFeatures(run: SavedRun, query: Float32Array, among: Modality, extractor: Extractor) {
  const { database } = await run.readSplit();
  const features = await run.databaseFeatures(among, async () => {
    const rows = await pMap(database, (item) => featuresOf(item, among, extractor), { concurrency: FILES_AT_ONCE });
    return stackRows(rows).data;
  });
  const row = new Float32Array(query.length);
  const cosines = database.map((_, at) => {
    row.set(features.subarray(at * row.length, (at + 1) * row.length));
    return dot(query, unitLength(row));
  });
  return topOf(cosines, TOP);
}

/** Of a query written as `#N`. It refuses what a run cannot answer. */
export function queryPosition(
  query: string,
  { encodesText, split }: Pick<Results, 'encodesText' | 'split'>,
): number | undefined {
  const number = /^#(\d+)$/.exec(query)?.[1];
  if (number === undefined && encodesText) return undefined;
  if (Number(number) >= 1 && Number(number) <= split.query) return Number(number) - 1;
  const why = encodesText
    ? 'There is no such query pair'
    : "This run's text features are not SigLIP's, so words cannot be encoded";
  throw new UserError(`${why}. Name a query pair, from #1 to #${split.query}.`);
}
