// Keyword search and the relevance cutoff on ADE20K, through the command line.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { mean } from '../src-main/system/matrix.ts';
import { ade, scenes } from './ade20k.ts';
import { hashlight, percent, scratch } from './harness.ts';

type Answer = { query: string; results: { path: string; weak: boolean }[] };

const COVERS = 0.02;
const library = scratch('ade-master');
const search = (texts: string[], ...options: string[]) =>
  hashlight<Answer>(library, ['search', '-', ...options], texts.join('\n'));
const objectsOf = new Map(scenes.map(({ image, objects }) => [image, objects]));
const relevantTo = (name: string) => scenes.filter(({ objects }) => (objects[name] ?? 0) >= COVERS).length;

/** A photo in which the class covers something, but less than 2%, is neither right nor wrong. */
function measure({ query, results }: Answer) {
  const judged = results
    .map(({ path, weak }) => ({ weak, cover: objectsOf.get(basename(path))![query] ?? 0 }))
    .filter(({ cover }) => cover === 0 || cover >= COVERS);
  const places = judged.flatMap(({ cover }, at) => (cover > 0 ? at + 1 : []));
  const shown = judged.filter(({ weak }) => !weak);
  return {
    precision: places.reduce((sum, place, found) => sum + (found + 1) / place, 0) / relevantTo(query),
    f1: (2 * shown.filter(({ cover }) => cover > 0).length) / (shown.length + relevantTo(query)),
  };
}

hashlight(library, ['index', ade('images')]);
const classes = [...new Set(scenes.flatMap(({ objects }) => Object.keys(objects)))].filter(
  (name) => relevantTo(name) >= 5,
);
const measured = search(classes, '--all', '--top', String(scenes.length)).map(measure);
const [precision, f1] = (['precision', 'f1'] as const).map((key) => mean(measured.map((row) => row[key])).toFixed(3));
console.log(`${classes.length} classes: mAP ${precision}, F1 at the cutoff ${f1}`);

const absent = readFileSync(new URL('absent-things.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n');
const empty = search(absent).map(({ results }) => Number(results.length === 0));
console.log(`${absent.length} absent things: ${percent(mean(empty))} return nothing`);
