import { html } from 'hono/html';
import { mean } from '../../system/matrix.ts';
import { nameOf, type Results, type Row } from '../results.ts';
import { PAPER_BITS, PAPER_FIGURES } from './paper-figures.ts';
import { linePlot } from './plots.ts';

const DIRECTIONS = [
  ['imageToText', 'Image → text'],
  ['textToImage', 'Text → image'],
] as const;

const count = (value: number) => value.toLocaleString('en');
const mainRows = ({ rows }: Results) => rows.filter(({ ablation, sweep }) => !ablation && !sweep);
const lengthsOf = (rows: Row[]) => [...new Set(rows.flatMap(({ bits }) => bits ?? []))].sort((a, b) => a - b);

function table(header: (string | number)[], lines: (string | number)[][], groups: string[] = []) {
  const span = (header.length - 1) / groups.length;
  return html`<table>
    ${
      groups.length > 0 &&
      html`<tr>
        <td></td>
        ${groups.map((group) => html`<th colspan="${span}" class="group">${group}</th>`)}
      </tr>`
    }
    <tr>
      ${header.map((cell) => html`<th>${cell}</th>`)}
    </tr>
    ${lines.map(
      ([name, ...cells]) =>
        html`<tr>
          <th scope="row">${name}</th>
          ${cells.map((cell) => html`<td>${cell}</td>`)}
        </tr>`,
    )}
  </table>`;
}

const bothWays = (lengths: number[], lines: string[][]) =>
  table(
    ['', ...DIRECTIONS.flatMap(() => lengths.map((bits) => `${bits} bits`))],
    lines,
    DIRECTIONS.map(([, title]) => title),
  );

function mapTable(rows: Row[]) {
  const lengths = lengthsOf(rows);
  const cell = (row: Row | undefined, direction: 'imageToText' | 'textToImage') =>
    row ? row[direction].toFixed(3) + (row.runs.length > 1 ? ` ± ${row.deviation[direction].toFixed(3)}` : '') : '';
  // The exact ranking has no length, and stands under every one.
  const columns = lengths.length > 0 ? lengths : [0];
  const lines = [...Map.groupBy(rows, nameOf)].map(([name, own]) => [
    name,
    ...DIRECTIONS.flatMap(([direction]) =>
      columns.map((bits) =>
        cell(
          own.find((row) => (row.bits ?? bits) === bits),
          direction,
        ),
      ),
    ),
  ]);
  return lengths.length > 0 ? bothWays(lengths, lines) : table(['', ...DIRECTIONS.map(([, title]) => title)], lines);
}

export function about({ dataset, features, split, preset, seeds, settings, trials, notes }: Results) {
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
    Settings: listed(settings),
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
  return html`<h2>Ablations</h2>
    ${mapTable(rows.filter(({ method, sweep }) => method === 'ucgkanh' && !sweep))}`;
}

export function sensitivity({ rows }: Results) {
  const swept = rows.filter(({ sweep }) => sweep);
  if (swept.length === 0) return '';
  const plots = [...Map.groupBy(swept, ({ sweep }) => sweep!.setting)].map(([setting, own]) => {
    const points = DIRECTIONS.flatMap(([direction, series]) =>
      own.map((row) => ({ series, x: row.sweep!.value, y: row[direction] })),
    );
    return linePlot(setting, points, { x: setting, y: 'mAP@50', logX: 'λτ'.includes(setting), dots: true });
  });
  return html`<h2>Sensitivity, at ${swept[0]!.bits} bits</h2>
    <div class="plots">${plots}</div>`;
}

export function convergence(results: Results) {
  const points = mainRows(results).flatMap(({ bits, runs }) =>
    (runs[0]!.losses ?? []).map((y, epoch) => ({ series: `${bits} bits`, x: epoch + 1, y })),
  );
  if (points.length === 0) return '';
  return html`<h2>Convergence</h2>
    <div class="plots">${linePlot(`Seed ${results.seeds[0]}`, points, { x: 'Epoch', y: 'Loss' })}</div>`;
}
