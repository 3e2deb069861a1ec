import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { indices } from '../../src-main/system/matrix.ts';
import { hashlight } from '../support/command.ts';
import { featureFile } from '../support/feature-file.ts';
import { draw, temporaryFolder, write } from '../support/files.ts';

const library = temporaryFolder();
const QUICK = [
  '--backend',
  'wasm',
  ...['steps=40', 'headWidth=16', 'teacherWidth=8', 'batchSize=32'].flatMap((setting) => ['--set', setting]),
];

const topics = featureFile('coco <b>.mat', (topic) => topic);

test('it gives a row for each method and length, and labels never reach training', async () => {
  const run = (file) => hashlight(library, ['evaluate', file, '--bits', '16,32', '--json', ...QUICK]);
  const [real, wrong] = [await run(topics), await run(featureFile('wrong.mat', (_, pair) => pair % 7))];
  expect(real.rows.map(({ method, bits }) => `${method} ${bits}`)).toEqual([
    'ucgkanh 16',
    'ucgkanh 32',
    'itq 16',
    'itq 32',
    'lsh 16',
    'lsh 32',
    'exact null',
  ]);
  for (const row of real.rows) expect(Math.min(row.imageToText, row.textToImage), row.method).toBeGreaterThan(0.8);
  expect(wrong.rows[0].imageToText).toBeLessThan(0.4);

  const kept = ({ rows }, name) => JSON.parse(readFileSync(join(rows[0].run, name), 'utf8'));
  expect(kept(real, 'results.json').trials.length).toBe(2);
  expect(kept(wrong, 'results.json').trials).toEqual(kept(real, 'results.json').trials);
  expect(kept(wrong, 'ucgkanh-32.heads.json')).toEqual(kept(real, 'ucgkanh-32.heads.json'));
});

test("--all reports everything that the paper does, on one page, with the paper's figures marked", async () => {
  const out = join(temporaryFolder(), 'run');
  const args = [
    'evaluate',
    topics,
    '--all',
    '--bits',
    '16',
    '--seed',
    '1,2',
    '--preset',
    'paper',
    '--out',
    out,
    '--json',
  ];
  const { rows, code } = await hashlight(library, [...args, ...QUICK, '--set', 'steps=2', '--set', 'batchSize=8']);
  expect(code).toBe(0);
  expect(rows.flatMap(({ ablation }) => ablation ?? []).length).toBe(5);
  expect([...new Set(rows.flatMap(({ sweep }) => sweep?.setting ?? []))]).toEqual(['λ', 'τ', 'L', 'K', 'α1', 'α2']);

  const page = readFileSync(join(out, 'report.html'), 'utf8');
  const expected = [
    'mAP@50',
    'Top-K precision',
    'Time',
    'Ablations',
    'Sensitivity',
    'Convergence',
    'Case study: #1',
    'paper-coco',
    '1, 2',
    'own 32 features',
    'as the files give it',
    'not directly comparable',
    '0.946',
    'coco &lt;b&gt;',
  ];
  for (const text of expected) expect(page).toContain(text);
  expect(page.match(/<svg/g).length).toBe(11);
  expect(page).not.toMatch(/<script|<b>|(src|href)="(?!data:)|NaN|undefined/);

  const again = await hashlight(library, args);
  expect([again.code, again.stderr]).toEqual([1, expect.stringMatching(/is not empty/)]);
});

test('on a captioned folder, features are cached by content, and the case study reopens without the folder', async () => {
  const [folder, env] = [temporaryFolder(), { HASHLIGHT_FEATURES: temporaryFolder() }];
  const subjects = indices(12).map((photo) => ['dog', 'pizza', 'bicycle'][photo % 3]);
  for (const [photo, subject] of subjects.entries()) {
    write(join(folder, `${subject}-${photo}.jpg`), await draw(subject, { width: 200 + 20 * photo }));
    write(join(folder, `${subject}-${photo}.txt`), `A drawing of a ${subject}`);
  }
  write(
    join(folder, 'labels.csv'),
    ['image,labels', ...subjects.map((subject, photo) => `${subject}-${photo}.jpg,${subject}`)].join('\n'),
  );
  const args = ['--method', 'ucgkanh,exact', '--bits', '32', '--json', ...QUICK];
  const first = await hashlight(library, ['evaluate', folder, '--query', 'a pizza', ...args], { env });
  expect(first.rows).toMatchObject([
    { imageToText: 1, textToImage: 1 },
    { method: 'exact', imageToText: 1 },
  ]);
  const [{ run }] = first.rows;
  expect(readFileSync(join(run, 'report.html'), 'utf8').match(/<img src="data:image\/jpeg/g).length).toBe(10);

  // The models' folder is a file, so this could not embed anything.
  renameSync(folder, `${folder}-moved`);
  const withNoModel = { ...env, HASHLIGHT_MODELS: write(join(temporaryFolder(), 'file'), '') };
  expect((await hashlight(library, ['evaluate', `${folder}-moved`, ...args], { env: withNoModel })).code).toBe(0);

  rmSync(`${folder}-moved`, { recursive: true });
  const [{ results }] = (await hashlight(library, ['case-study', run, 'a drawing of a dog', '--json'], { env })).rows;
  expect(basename(results[0].path)).toMatch(/^dog/);
  expect(results.map(({ distance }) => distance)).toEqual(
    results.map(({ distance }) => distance).toSorted((a, b) => a - b),
  );
  expect(existsSync(join(library, 'catalogue.sqlite'))).toBe(false);
});

test.for([
  [['evaluate', '/no/such/set'], /Cannot read \/no\/such\/set/],
  [['evaluate', topics, '--method', 'magic'], /ucgkanh/],
  [['evaluate', topics, '--set', 'heat=2'], /temperature/],
  [['evaluate', topics, '--query', 'a dog'], /from #1 to #20/],
  [['evaluate', topics, '--report', topics], /must end in .html/],
  [['case-study', library], /lacks results.json/],
])('mistake %# ends with one clear line', async ([args, message]) => {
  const { code, stderr } = await hashlight(library, args);
  expect([code, stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
});
