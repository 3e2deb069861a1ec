import { html } from 'hono/html';
import { mean } from '../../system/matrix.ts';
import { FEATURE_COLUMNS } from '../feature-scores.ts';
import type { Results } from '../results.ts';
import { RECALLS } from '../whole-ranking.ts';
import { linePlot } from './plots.ts';
import { DIRECTIONS, lengthsOf, mainRows, mapTable, table } from './tables.ts';

// What the adversarial hashing paper reports, and UCGKANH's does not.

export function wholeRanking(results: Results) {
  const rows = mainRows(results).filter((row) => row.wholeRanking);
  if (rows.length === 0) return '';
  const longest = lengthsOf(rows).at(-1);
  const plots = DIRECTIONS.map(([direction, title]) => {
    const points = rows
      .filter(({ bits }) => bits === longest)
      .flatMap(({ method, runs }) =>
        RECALLS.map((x, at) => ({
          series: method,
          x,
          y: mean(runs.map(({ whole }) => whole![direction].precisions[at]!)),
        })),
      );
    return linePlot(title, points, { x: 'Recall', y: 'Precision' });
  });
  // A table shows a deviation only for several runs, and these are means alone.
  const means = rows.map((row) => ({ ...row, ...row.wholeRanking, runs: [] }));
  return html`<h2>mAP over the whole ranking</h2>
    ${mapTable(means)}
    <h2>Precision and recall, at ${longest} bits</h2>
    <div class="plots">${plots}</div>`;
}

export function featureModel({ featureRows, split }: Results) {
  if (!featureRows) return '';
  const lines = featureRows.map((row) => [row.model, ...FEATURE_COLUMNS.map(([key]) => row[key]?.toFixed(3) ?? '')]);
  return html`<h2>The feature model</h2>
    <p>
      It sees the labels of the training pairs. R@K is how often an item's own partner is among its K closest of the
      ${split.query} query pairs. Accuracy is how often the likeliest label of a pair's fused features is one that it
      has.
    </p>
    ${table(['', ...FEATURE_COLUMNS.map(([, title]) => title)], lines)}
    <p>
      On <strong>different data</strong>, Flickr30K, the paper reports an R@1 of 0.686 from image to text and 0.564 from
      text to image, and a mean recall of 0.778.
    </p>`;
}
