import { html } from 'hono/html';
import { mean } from '../../system/matrix.ts';
import type { Results } from '../results.ts';
import { PAPER_BITS, PAPER_FIGURES } from './paper-figures.ts';
import { linePlot } from './plots.ts';
import { bothWays, DIRECTIONS, lengthsOf, mainRows, mapTable, table } from './tables.ts';

const count = (value: number) => value.toLocaleString('en');

export function about({
  dataset,
  features,
  split,
  preset,
  seeds,
  settings,
  adversarialSettings,
  trials,
  notes,
  rows,
}: Results) {
  const listed = (values: object) =>
    Object.entries(values)
      .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
      .join(', ');
  const facts = {
    Pairs: `${count(dataset.pairs)}: ${count(split.query)} queries, ${count(split.database)} in the database, ${count(split.train)} for training`,
    Split: split.description,
    Features: features,
    Preset: preset,
    Seeds: seeds.join(', '),
    "UCGKANH's settings": rows.some(({ method }) => method === 'ucgkanh') && listed(settings),
    'Adversarial settings': adversarialSettings && listed(adversarialSettings),
    'Tried without labels': trials.map(({ changes, score }) => `${listed(changes)}: ${score.toFixed(3)}`).join('; '),
    Notes: notes.join(' '),
  };
  return html`<dl>
    ${Object.entries(facts).map(
      ([name, value]) =>
        value &&
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

export const accuracy = (results: Results) =>
  html`<h2>mAP@50</h2>
    <p>
      Two items are relevant if they share a label. A query's precision is averaged over its hits in the top 50, and is
      0 if there are none. Ties go by
      position.${results.seeds.length > 1 && ' Figures are the mean ± the standard deviation over the seeds.'}
    </p>
    ${
      results.adversarialSettings &&
      html`<p>
        <strong
          >The adversarial method sees the labels of the training pairs. UCGKANH and the baselines see none.</strong
        >
      </p>`
    }
    ${mapTable(mainRows(results))}`;

export function paperFigures({ dataset }: Results) {
  if (!dataset.paper) return '';
  const { pairs, map, trainSeconds, querySeconds } = PAPER_FIGURES[dataset.paper];
  const lines = Object.entries(map).map(([name, figures]) => [
    name,
    ...figures.flat().map((figure) => (figure / 1000).toFixed(3)),
  ]);
  return html`<h2>The paper's figures</h2>
    <p>
      <strong>These are not directly comparable with the figures above:</strong> the paper names neither its features
      nor the members of its split. It has ${count(pairs)} pairs, and this run ${count(dataset.pairs)}. At 128 bits it
      reports ${trainSeconds} s of training and ${querySeconds} s for the queries, on an RTX 2080 Ti.
    </p>
    ${bothWays(PAPER_BITS, lines)}`;
}

export function precision(results: Results) {
  const longest = lengthsOf(results.rows).at(-1);
  const rows = mainRows(results).filter(({ bits }) => (bits ?? longest) === longest);
  const plots = DIRECTIONS.map(([direction, title]) => {
    const points = rows.flatMap(({ method, runs }) =>
      runs[0]!.precision[direction].map(({ depth }, at) => ({
        series: method,
        x: depth,
        y: mean(runs.map((run) => run.precision[direction][at]!.precision)),
      })),
    );
    return linePlot(title, points, { x: 'K', y: 'Precision' });
  });
  return html`<h2>Top-K precision${longest && `, at ${longest} bits`}</h2>
    <div class="plots">${plots}</div>`;
}

export function times(results: Results) {
  const lines = mainRows(results).map((row) => [
    row.method,
    row.bits ?? '',
    row.runs[0]!.backend ?? 'wasm',
    ...[row.trainSeconds, row.querySeconds, row.rankSeconds].map((seconds) => seconds.toFixed(2)),
  ]);
  return html`<h2>Time, in seconds</h2>
    <p>From features onwards. Both directions' queries are encoded and ranked, on one thread.</p>
    ${table(['', 'Bits', 'Back end', 'Training', 'Encoding the queries', 'Ranking'], lines)}`;
}

export function ablations({ rows }: Results) {
  if (!rows.some(({ ablation }) => ablation)) return '';
  const ablated = new Set(rows.filter(({ ablation }) => ablation).map(({ method }) => method));
  return html`<h2>Ablations</h2>
    ${mapTable(rows.filter(({ method, sweep }) => ablated.has(method) && !sweep))}`;
}

export function sensitivity({ rows }: Results) {
  const swept = rows.filter(({ sweep }) => sweep);
  if (swept.length === 0) return '';
  const plots = [...Map.groupBy(swept, ({ sweep }) => sweep!.setting)].map(([setting, own]) => {
    const points = DIRECTIONS.flatMap(([direction, series]) =>
      own.map((row) => ({ series, x: row.sweep!.value, y: row[direction] })),
    );
    return linePlot(setting, points, {
      x: setting,
      y: 'mAP@50',
      logX: ['λ', 'τ', 'α', 'β'].includes(setting),
      dots: true,
    });
  });
  return html`<h2>Sensitivity, at ${swept[0]!.bits} bits</h2>
    <div class="plots">${plots}</div>`;
}

export function convergence(results: Results) {
  const trained = mainRows(results).filter(({ runs }) => runs[0]!.losses);
  if (trained.length === 0) return '';
  const plots = [...Map.groupBy(trained, ({ method }) => method)].map(([method, rows]) => {
    const points = rows.flatMap(({ bits, runs }) =>
      runs[0]!.losses!.map((y, epoch) => ({ series: `${bits} bits`, x: epoch + 1, y })),
    );
    return linePlot(`${method}, seed ${results.seeds[0]}`, points, { x: 'Epoch', y: 'Loss' });
  });
  return html`<h2>Convergence</h2>
    <div class="plots">${plots}</div>`;
}
