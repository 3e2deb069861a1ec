import { html } from 'hono/html';
import { nameOf, type Results, type Row } from '../results.ts';

export const DIRECTIONS = [
  ['imageToText', 'Image → text'],
  ['textToImage', 'Text → image'],
] as const;

export const mainRows = ({ rows }: Results) => rows.filter(({ ablation, sweep }) => !ablation && !sweep);
export const lengthsOf = (rows: Row[]) => [...new Set(rows.flatMap(({ bits }) => bits ?? []))].sort((a, b) => a - b);

export function table(header: (string | number)[], lines: (string | number)[][], groups: string[] = []) {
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

export const bothWays = (lengths: number[], lines: string[][]) =>
  table(
    ['', ...DIRECTIONS.flatMap(() => lengths.map((bits) => `${bits} bits`))],
    lines,
    DIRECTIONS.map(([, title]) => title),
  );

export function mapTable(rows: Row[]) {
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
