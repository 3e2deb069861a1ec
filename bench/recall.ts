// The share of the exact top 10 that a search finds among a million photos, against its time. It draws docs/recall.svg.
import { writeFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { SearchRequest } from '../src-main/search/options.ts';
import { answer } from '../src-main/server/client.ts';
import { mean } from '../src-main/system/matrix.ts';
import { packageFile } from '../src-main/system/package-file.ts';
import { describeMachine, median, millisecondsOf, percent } from './harness.ts';
import { largeLibrary } from './large-library.ts';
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

const points: { kind: string; shortlist?: number; ms: number; share: number }[] = [];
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
  points.map(({ kind, shortlist, ms, share }) => ({ kind, shortlist: shortlist ?? 'default', ms: ms.toFixed(1), found: percent(share) })),
);

const [swept, usual] = [points.filter(({ shortlist }) => shortlist), points.filter(({ shortlist }) => !shortlist)];
const at = { x: 'ms', y: 'share' };
const { document } = parseHTML('<html></html>') as unknown as { document: never };
const plot = Plot.plot({
  document,
  width: 640,
  height: 340,
  marginRight: 90,
  marginBottom: 40,
  marginTop: 30,
  style: 'background: white; color: black',
  x: { label: 'Median time of a search, with its encoding (ms)', nice: true },
  y: { label: 'Share of the exact top 10 (%)', percent: true, grid: true, nice: true },
  marks: [
    Plot.line(swept, { ...at, stroke: 'kind', marker: 'dot' }),
    Plot.dot(usual, { ...at, stroke: 'kind', r: 6 }),
    Plot.text(Object.keys(KINDS), { text: (kind: string) => kind, fill: (kind: string) => kind, frameAnchor: 'bottom-right', fontSize: 13, lineAnchor: 'bottom', y: (_, row) => Math.min(...points.map(({ share }) => share)) + 0.03 * row }),
  ],
}) as unknown as { setAttribute(name: string, value: string): void; outerHTML: string };
plot.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
writeFileSync(packageFile('docs', 'recall.svg'), plot.outerHTML);
