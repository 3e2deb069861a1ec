import { writeFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { packageFile } from '../src-main/system/package-file.ts';

export interface Point {
  kind: string;
  ms: number;
  share: number;
}

/** Draws docs/recall.svg: a line for each kind of search, named at its first point. */
export function drawRecall(points: Point[]): void {
  const at = { x: 'ms', y: 'share', z: 'kind' };
  const { document } = parseHTML('<html></html>') as unknown as { document: never };
  const plot = Plot.plot({
    document,
    width: 640,
    height: 340,
    marginBottom: 40,
    marginTop: 30,
    x: { label: 'Median time of a search, with its encoding (ms)', zero: true, nice: true },
    y: { label: 'Share of the exact top 10 (%)', percent: true, grid: true, nice: true },
    color: { range: ['#0072b2', '#d55e00', '#009e73'] },
    marks: [
      Plot.line(points, { ...at, stroke: 'kind', marker: 'dot' }),
      Plot.text(
        points,
        Plot.selectFirst({ ...at, text: 'kind', fill: 'kind', textAnchor: 'start', dx: 10, fontSize: 12 }),
      ),
    ],
  }) as unknown as { setAttribute(name: string, value: string): void; outerHTML: string };
  plot.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  plot.setAttribute('style', 'background: white; color: black');
  writeFileSync(packageFile('docs', 'recall.svg'), plot.outerHTML);
}
