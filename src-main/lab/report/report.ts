import { html, raw } from 'hono/html';
import { decodePicture } from '../../media/pictures/decode-picture.ts';
import type { CaseStudy } from '../case-study.ts';
import type { Results } from '../results.ts';
import { featureModel, wholeRanking } from './adversarial-sections.ts';
import { ablations, about, accuracy, convergence, paperFigures, precision, sensitivity, times } from './sections.ts';

const STYLE = `
  body { max-width: 72rem; margin: 2rem auto; padding: 0 1.5rem; font: 15px/1.5 system-ui, sans-serif; color: #1d1c1a; background: #fff }
  h2 { margin: 2.4rem 0 0.6rem }
  dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.3rem 1.5rem }
  dt { font-weight: 600 }
  dd, figure { margin: 0 }
  table { border-collapse: collapse; font-size: 0.86rem; font-variant-numeric: tabular-nums }
  th, td { padding: 0.3rem 0.55rem; border-bottom: 1px solid #dedcd7; text-align: right }
  td { white-space: nowrap }
  th[scope] { text-align: left }
  th.group { text-align: center }
  .plots { display: flex; flex-wrap: wrap; gap: 1.5rem }
  .plots figure { width: 340px }
  .plots figcaption { font-weight: 600 }
  .legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: 0; font-size: 0.86rem }
  .legend i { display: inline-block; width: 1em; height: 3px; margin-right: 0.4em; vertical-align: middle }
  .photos { display: grid; grid-template-columns: repeat(auto-fill, minmax(6.5rem, 1fr)); gap: 0.5rem; font-size: 0.78rem; overflow-wrap: anywhere }
  .photos img { display: block; width: 100%; aspect-ratio: 1; object-fit: cover }
`;

/** A photo that is not there, or never was, is shown by its number and labels. */
async function result({ path, pair, text, labels, distance }: CaseStudy['results'][number]) {
  const jpeg =
    path &&
    (await decodePicture(path).then(
      ({ thumbnail }) => thumbnail(),
      () => undefined,
    ));
  const picture = jpeg
    ? html`<img src="data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}" alt="${text}" title="${text}" />`
    : html`<div>Pair ${pair + 1}: ${labels.join(', ')}</div>`;
  return html`<figure>
    ${picture}
    <figcaption>distance ${distance}</figcaption>
  </figure>`;
}

const caseStudy = async ({ query, method, bits, results }: CaseStudy) =>
  html`<h2>Case study: ${query}</h2>
    <p>The ${results.length} images closest in Hamming distance, by ${method} at ${bits} bits.</p>
    <div class="photos">${await Promise.all(results.map(result))}</div>`;

/** One HTML page that needs no other file, no script and no network. */
export async function renderReport(results: Results, studies: CaseStudy[]): Promise<string> {
  const sections = [
    about,
    accuracy,
    paperFigures,
    precision,
    wholeRanking,
    times,
    ablations,
    sensitivity,
    convergence,
    featureModel,
  ];
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="content-security-policy"
          content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"
        />
        <title>Hashing on ${results.dataset.name}</title>
        ${raw(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <h1>Hashing on ${results.dataset.name}</h1>
        ${sections.map((section) => section(results))} ${await Promise.all(studies.map(caseStudy))}
      </body>
    </html>`;
  return page.toString();
}
