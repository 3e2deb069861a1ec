import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Places } from '../engine/engine.ts';
import { type CaseStudy, caseStudies, studiedRows } from '../lab/case-study.ts';
import { evaluate, type Evaluation } from '../lab/evaluate.ts';
import { FEATURE_COLUMNS, type FeatureRow } from '../lab/feature-scores.ts';
import { FeatureExtractor } from '../lab/features.ts';
import type { FeatureKind, Method } from '../lab/plan.ts';
import { nameOf, type Row } from '../lab/results.ts';
import { SavedRun } from '../lab/saved-run.ts';
import { featureCacheFolder } from '../system/default-folders.ts';
import type { Task } from '../system/progress.ts';
import { replaceFile } from '../system/replace-file.ts';
import { UserError } from '../system/user-error.ts';
import { print } from './output.ts';
import { ProgressLine } from './progress-line.ts';

interface Output {
  /** Where to write the HTML report. `true` puts it in the run's folder. */
  report?: string | boolean;
}

/** These commands need no library, and so no engine: they run in this process. */
function labOf({ models }: Places, line: ProgressLine, features: FeatureKind = 'siglip') {
  const task: Task = {
    signal: new AbortController().signal,
    report: (progress) => line.show(progress),
    note: (text) => line.say(text),
  };
  return { task, extractor: new FeatureExtractor({ models, cache: featureCacheFolder() }, task, features) };
}

function reportFile(run: SavedRun, { report }: Output): string | undefined {
  if (typeof report !== 'string') return report ? join(run.folder, 'report.html') : undefined;
  const file = resolve(report);
  if (!/\.html?$/i.test(file)) throw new UserError(`The report's name must end in .html, and ${report} does not.`);
  if (dirname(file) !== run.folder && !existsSync(dirname(file)))
    throw new UserError(`There is no folder ${dirname(file)} for the report.`);
  return file;
}

async function writeReport(file: string, run: SavedRun, studies: CaseStudy[]) {
  const { renderReport } = await import('../lab/report/report.ts');
  await replaceFile(file, await renderReport(await run.readResults(), studies));
  console.error(`The report is ${file}`);
}

function printRow(row: Row, run: SavedRun) {
  const figure = (key: 'imageToText' | 'textToImage') =>
    row[key].toFixed(3) + (row.runs.length > 1 ? ` ± ${row.deviation[key].toFixed(3)}` : '');
  const runs = row.runs.map(({ seed, imageToText, textToImage, trainSeconds, backend }) => ({
    seed,
    imageToText,
    textToImage,
    trainSeconds,
    backend,
  }));
  const length = (row.bits ? `${row.bits} bits` : '').padStart(8);
  print({ ...row, runs, run: run.folder }, [
    `${length}  image→text ${figure('imageToText')}  text→image ${figure('textToImage')}  ${row.trainSeconds.toFixed(1).padStart(6)} s  ${nameOf(row)}`,
  ]);
}

function printFeatureRow(row: FeatureRow, run: SavedRun) {
  const figures = FEATURE_COLUMNS.flatMap(([key, title]) =>
    row[key] === undefined ? [] : `${title} ${row[key].toFixed(3)}`,
  );
  print({ ...row, run: run.folder }, [`${row.model}: ${figures.join(', ')}`]);
}

export async function evaluateDataset(places: Places, evaluation: Evaluation, options: Output & { out?: string }) {
  const name = `${basename(evaluation.dataset)} ${new Date().toISOString()}`.replace(/[^\p{L}\d]+/gu, '-');
  const run = new SavedRun(resolve(options.out ?? join(places.library, 'evaluations', name)));
  const report = reportFile(run, { report: options.report ?? evaluation.queries.length > 0 });
  using line = new ProgressLine();
  const lab = labOf(places, line, evaluation.features);
  await using extractor = lab.extractor;
  for await (const row of evaluate(evaluation, extractor, run, lab.task)) {
    line.clear();
    if ('method' in row) printRow(row, run);
    else printFeatureRow(row, run);
  }
  line.say(`The run is kept in ${run.folder}`);
  if (!report) return;
  // Each trained method has a case study. A baseline has one only in a run with neither.
  const methods = [...new Set(studiedRows(await run.readResults()).map(({ method }) => method))];
  const studies: CaseStudy[] = [];
  for (const method of methods.filter((method, at) => at === 0 || method === 'adversarial'))
    studies.push(...(await caseStudies(run, { queries: evaluation.queries, method }, (text) => extractor.text(text))));
  await writeReport(report, run, studies);
}

export async function reopenCaseStudy(
  places: Places,
  folder: string,
  queries: string[],
  options: Output & { method?: Method; bits?: number; pictures?: boolean; rank: 'hash' | 'exact' },
) {
  const run = new SavedRun(resolve(folder));
  const report = reportFile(run, options);
  const { method, bits, pictures, rank } = options;
  if (report && (pictures || rank === 'exact'))
    throw new UserError('A report shows images by Hamming distance, so it goes with neither --pictures nor --rank.');
  using line = new ProgressLine();
  await using extractor = labOf(places, line).extractor;
  const studies = await caseStudies(
    run,
    { queries, method, bits, modality: pictures ? 'image' : 'text', exactBy: rank === 'exact' ? extractor : undefined },
    (query) => (pictures ? extractor.picture(resolve(query)) : extractor.text(query)),
  );
  line.clear();
  for (const study of studies) {
    const lines = study.results.map(
      ({ distance, path, text, pair, labels }) =>
        `${String(distance).padStart(4)}  ${(pictures ? text : path) ?? `pair ${pair + 1}: ${labels.join(', ')}`}`,
    );
    print(study, [study.query, ...lines, '']);
  }
  if (report) await writeReport(report, run, studies);
}
