import { HashFunctions } from '../hashing/hash-functions.ts';
import { useWasmBackend } from '../hashing/tensorflow.ts';
import { stackRows } from '../system/matrix.ts';
import { UserError } from '../system/user-error.ts';
import type { Results, Row } from './results.ts';
import { closestCodes } from './retrieval.ts';
import { codesName, type Item, type SavedRun } from './saved-run.ts';

/** From the paper's section 4.9. */
const PAPER_QUERIES = [
  'blue cloud mountain still british columbia hiking',
  'books laptop mouse white pink phone college summer',
];
const TOP = 30;

export interface CaseStudy {
  query: string;
  method: string;
  bits: number;
  results: (Item & { distance: number })[];
}

/** The codes to study: UCGKANH's if the run has them, and the longest unless a length is asked for. */
export function studiedRow({ rows }: Results, bits?: number): Row | undefined {
  const kept = rows.filter(
    (row) => row.bits !== null && !row.ablation && !row.sweep && row.bits === (bits ?? row.bits),
  );
  return kept.toSorted(
    (a, b) => Number(b.method === 'ucgkanh') - Number(a.method === 'ucgkanh') || b.bits! - a.bits!,
  )[0];
}

/**
 * The database's 30 images closest in Hamming distance to each text. Where the texts' features are not
 * SigLIP's, words cannot be encoded, and a query is `#N`: the text of the Nth query pair.
 */
export async function caseStudies(
  run: SavedRun,
  { queries, bits: wanted }: { queries: string[]; bits?: number },
  embedText: (text: string) => Promise<Float32Array>,
): Promise<CaseStudy[]> {
  const results = await run.readResults();
  const row = studiedRow(results, wanted);
  if (!row) throw new UserError(`The run in ${run.folder} has no codes${wanted ? ` of ${wanted} bits` : ''}.`);
  const bits = row.bits!;
  const [split, { heads, codes }] = await Promise.all([run.readSplit(), run.readCodes(codesName(row))]);
  await useWasmBackend();
  using functions = new HashFunctions(heads);

  const studies: CaseStudy[] = [];
  const usual = results.encodesText ? PAPER_QUERIES : ['#1', '#2'].slice(0, split.query.length);
  for (const query of queries.length > 0 ? queries : usual) {
    const position = queryPosition(query, results);
    const code =
      position === undefined
        ? functions.encode('text', stackRows([await embedText(query)]))
        : codes.query.text.subarray((position * bits) / 8, ((position + 1) * bits) / 8);
    const [closest] = closestCodes(code, codes.database.image, bits, TOP);
    const pair = position === undefined ? undefined : split.query[position]!;
    studies.push({
      query: pair ? `${query} (${pair.text ?? pair.labels.join(', ')})` : query,
      method: row.method,
      bits,
      results: closest!.map(({ id, score }) => ({ ...split.database[id]!, distance: score })),
    });
  }
  return studies;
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
