// The share of the exact top 10 that a search finds among a million photos, against its time. It draws docs/recall.svg.
import type { SearchRequest } from '../src-main/search/options.ts';
import { answer } from '../src-main/server/client.ts';
import { mean } from '../src-main/system/matrix.ts';
import { describeMachine, median, millisecondsOf, percent } from './harness.ts';
import { largeLibrary } from './large-library.ts';
import { drawRecall, type Point } from './recall-plot.ts';
import { FILTERED_SEARCHES, SEARCHES } from './searches.ts';
import { serve } from './served.ts';

const SHORTLISTS = [100, 300, 1_000, 3_000, 10_000];
/** Each exact search reads every embedding, which takes seconds. */
const KINDS = {
  'object names': SEARCHES.filter((_, at) => at % 2 === 0).slice(0, 30),
  descriptions: SEARCHES.filter((_, at) => at % 2 === 1).slice(0, 30),
  'with filters': FILTERED_SEARCHES.slice(60, 93),
};

await using server = await serve(await largeLibrary(1_000_000));
await server.atRest();

async function topTens(texts: string[], options: Partial<SearchRequest>) {
  const tens: number[][] = [];
  const times = await millisecondsOf(texts, async (text) => {
    const json = { text, top: 10, all: true, stacks: false, ...options };
    tens.push((await answer(server.client.search.$post({ json }))).results.map(({ id }) => id));
  });
  return { tens, ms: median(times) };
}

const points: (Point & { shortlist?: number })[] = [];
for (const [kind, texts] of Object.entries(KINDS)) {
  const exact = await topTens(texts, { rank: 'exact' });
  console.log(`${kind}: an exact search takes ${exact.ms.toFixed(0)} ms`);
  for (const shortlist of [...SHORTLISTS, undefined]) {
    const { tens, ms } = await topTens(texts, { shortlist });
    const share = mean(exact.tens.flatMap((ten, at) => ten.map((id) => Number(tens[at]!.includes(id)))));
    points.push({ kind, shortlist, ms, share });
  }
}
console.log(describeMachine());
console.table(
  points.map(({ kind, shortlist, ms, share }) => ({
    kind,
    shortlist: shortlist ?? 'default',
    ms: ms.toFixed(1),
    found: percent(share),
  })),
);
drawRecall(points.filter(({ shortlist }) => shortlist));
