import pMap from 'p-map';
import type { Encoder } from '../encoders/encoder.ts';
import { keywordPairs, readingAnyText } from '../hashing/adversarial/keyword-codes.ts';
import { KEYWORD_PRESET } from '../hashing/adversarial/presets.ts';
import type { Heads } from '../hashing/hash-functions.ts';
import { headsToJson } from '../hashing/stored-heads.ts';
import { useWasmBackend } from '../hashing/tensorflow.ts';
import { Trainer } from '../hashing/trainer.ts';
import { type KeywordSample, sampleKeywords } from '../library/keyword-sample.ts';
import { takeSnapshot } from '../library/library-snapshot.ts';
import { recall, remember } from '../library/settings.ts';
import type { TrainingOptions } from '../library/train-library.ts';
import { folded } from '../library/words/tokens.ts';
import { indices, pickRows, rowOf, stackRows } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { Random } from '../system/random.ts';
import { type KeywordModel, KeywordSuggester } from './keyword-suggester.ts';
import type { Stores } from './ranking.ts';

const [HELD_OUT_SHARE, MOST_HELD_OUT] = [0.2, 200];

/** The F1 of what is suggested for these rows of the sample, as if none had keywords, over all of them together. */
async function f1Of(
  suggester: KeywordSuggester,
  sample: KeywordSample,
  rows: number[],
  task: Task,
  model?: KeywordModel,
) {
  const known = sample.keywords.map(folded);
  const hidden = rows.map((row) => sample.ids[row]!);
  let [right, all] = [0, 0];
  for (const row of rows) {
    task.signal.throwIfAborted();
    const suggestions = await suggester.own(rowOf(sample.embeddings, row), model, hidden);
    const suggested = suggestions.map(({ text }) => known.indexOf(folded(text))).filter((keyword) => keyword >= 0);
    right += suggested.filter((keyword) => sample.keywordsOf[row]!.includes(keyword)).length;
    all += suggested.length + sample.keywordsOf[row]!.length;
  }
  return (2 * right) / all;
}

/** Both kinds of suggestion, on pictures whose keywords neither has seen. */
async function compare(
  suggester: KeywordSuggester,
  sample: KeywordSample,
  rows: number[],
  trainOn: (rows: number[]) => Promise<Heads>,
  task: Task,
) {
  const heldOut = rows.slice(0, Math.min(MOST_HELD_OUT, Math.round(HELD_OUT_SHARE * rows.length)));
  const trial = { keywords: sample.keywords, heads: await trainOn(rows.slice(heldOut.length)) };
  const f1 = {
    learnt: await f1Of(suggester, sample, heldOut, task, trial),
    similar: await f1Of(suggester, sample, heldOut, task),
  };
  return {
    keywords: sample.keywords.length,
    photos: rows.length,
    heldOut: heldOut.length,
    f1,
    inUse: f1.learnt > f1.similar,
  };
}

/**
 * Trains the adversarial method on the user's keywords, and keeps its codes for the case study. It takes over the
 * suggestions only if it beats similar photos. Search keeps its own codes.
 */
export async function learnKeywords(stores: Stores, encoder: Encoder, options: TrainingOptions, task: Task) {
  const { library, hashers } = stores;
  const { catalogue } = library;
  const { bits = KEYWORD_PRESET.bits, seed = 0, backend = recall(catalogue, 'backend'), activate = true } = options;
  const random = new Random(seed);
  const sample = await sampleKeywords(library, random);
  const { keywords, embeddings } = sample;

  task.report({ stage: 'train', done: 0, total: 0 });
  await using trainer = new Trainer(backend);
  async function trainOn(rows: number[]) {
    const keywordsOf = rows.map((row) => sample.keywordsOf[row]!);
    const data = keywordPairs(pickRows(embeddings, rows), keywordsOf, keywords.length, random);
    return (await trainer.train('trainOnLabels', { data, settings: { ...KEYWORD_PRESET, bits }, seed }, task)).heads;
  }

  const rows = random.sample(indices(embeddings.rows));
  const learning = activate && (await compare(new KeywordSuggester(stores, encoder), sample, rows, trainOn, task));
  const heads = await trainOn(rows);
  // One at a time, since searches share this encoder.
  const texts = await pMap(keywords, (text) => encoder.embedText(text), { concurrency: 1, signal: task.signal });
  await useWasmBackend();
  const kind = { method: 'adversarial', active: activate } as const;
  await hashers.replace({ heads: readingAnyText(heads, stackRows(texts)) }, await takeSnapshot(library), kind, task);
  if (!learning) return;

  const { heldOut, f1, inUse } = learning;
  catalogue.transaction(() => {
    remember(catalogue, 'keywordModel', inUse ? { keywords, heads: headsToJson(heads) } : null);
    remember(catalogue, 'keywordLearning', learning);
  });
  task.note(
    `For ${heldOut} photos whose keywords were hidden, what was learnt scored ${f1.learnt.toFixed(2)} (F1), and similar photos ${f1.similar.toFixed(2)}. ` +
      (inUse
        ? `It now suggests ${keywords.length} of your keywords.`
        : 'Similar photos go on suggesting your keywords.'),
  );
}
