import * as Plot from '@observablehq/plot';
import { html, raw } from 'hono/html';
import { parseHTML } from 'linkedom';

export interface Point {
  series: string;
  x: number;
  y: number;
}

/** Okabe and Ito's colours, which most colour-blind readers can tell apart. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#555555'];

// The engine is compiled without the DOM's types.
const { document } = parseHTML('<html></html>') as unknown as { document: never };

/** A line chart as inline SVG, with a legend. */
export function linePlot(
  title: string,
  points: Point[],
  axes: { x: string; y: string; logX?: boolean; dots?: boolean },
) {
  const series = [...new Set(points.map((point) => point.series))];
  const colourOf = (name: string) => COLOURS[series.indexOf(name) % COLOURS.length]!;
  const marks = series.flatMap((name) => {
    const own = points.filter((point) => point.series === name);
    const line = Plot.line(own, { x: 'x', y: 'y', stroke: colourOf(name) });
    return axes.dots ? [line, Plot.dot(own, { x: 'x', y: 'y', r: 2.5, fill: colourOf(name) })] : [line];
  });
  const xs = [...new Set(points.map(({ x }) => x))];
  const plot = Plot.plot({
    document,
    width: 340,
    height: 240,
    marginLeft: 46,
    marginBottom: 36,
    ariaLabel: title,
    x: { label: axes.x, type: axes.logX ? 'log' : 'linear', tickFormat: String, ...(xs.length <= 7 && { ticks: xs }) },
    y: { label: axes.y, grid: true, nice: true },
    marks,
  }) as unknown as { outerHTML: string };
  const legend = series.map((name) => html`<span><i style="background: ${colourOf(name)}"></i>${name}</span>`);
  return html`<figure>
    <figcaption>${title}</figcaption>
    ${raw(plot.outerHTML)}
    <p class="legend">${legend}</p>
  </figure>`;
}
