import { keywordOdds, keywordPairs } from '../hashing/adversarial/keyword-codes.ts';
import { KEYWORD_PRESET } from '../hashing/adversarial/presets.ts';
import { headsToJson } from '../hashing/stored-heads.ts';
import { useWasmBackend } from '../hashing/tensorflow.ts';
import { Trainer } from '../hashing/trainer.ts';
import { type KeywordSample, sampleKeywords } from '../library/keyword-sample.ts';
import type { Library } from '../library/library.ts';
import { recall, remember } from '../library/settings.ts';
import type { TrainingOptions } from '../library/train-library.ts';
import { folded } from '../library/words/tokens.ts';
import { indices, pickRows, rowOf } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { Random } from '../system/random.ts';
import type { KeywordSuggester } from './keyword-suggester.ts';

const [HELD_OUT_SHARE, MOST_HELD_OUT] = [0.2, 200];

/** Over all pictures and keywords together. */
function f1Of(suggested: number[][], truths: number[][]): number {
  const right = suggested.flatMap((keywords, at) => keywords.filter((keyword) => truths[at]!.includes(keyword)));
  return (2 * right.length) / (suggested.flat().length + truths.flat().length);
}

/** What similar photos suggest for these rows of the sample, as if none of them had keywords. */
async function suggestedByLikeness(suggester: KeywordSuggester, sample: KeywordSample, rows: number[], task: Task) {
  const numbers = new Map(sample.keywords.map((text, keyword) => [folded(text), keyword]));
  const hidden = rows.map((row) => sample.ids[row]!);
  const suggested: number[][] = [];
  for (const row of rows) {
    task.signal.throwIfAborted();
    const suggestions = await suggester.fromSimilarPhotos(rowOf(sample.embeddings, row), hidden);
    suggested.push(suggestions.flatMap(({ text }) => numbers.get(folded(text)) ?? []));
  }
  return suggested;
}

/**
 * Trains the adversarial method on the user's keywords. It takes over their suggestion only if it beats similar photos
 * on pictures whose keywords neither has seen. Search keeps its own codes.
 */
export async function learnKeywords(
  library: Library,
  suggester: KeywordSuggester,
  options: TrainingOptions,
  task: Task,
) {
  const { catalogue } = library;
  const { bits = KEYWORD_PRESET.bits, seed = 0, backend = recall(catalogue, 'backend') } = options;
  const random = new Random(seed);
  const sample = await sampleKeywords(library, random);
  const { keywords, embeddings } = sample;
  const keywordsAt = (rows: number[]) => rows.map((row) => sample.keywordsOf[row]!);

  task.report({ stage: 'train', done: 0, total: 0 });
  await using trainer = new Trainer(backend);
  async function trainOn(rows: number[]) {
    const data = keywordPairs(pickRows(embeddings, rows), keywordsAt(rows), keywords.length, random);
    return (await trainer.train('trainOnLabels', { data, settings: { ...KEYWORD_PRESET, bits }, seed }, task)).heads;
  }

  const rows = random.sample(indices(embeddings.rows));
  const heldOut = rows.slice(0, Math.min(MOST_HELD_OUT, Math.round(HELD_OUT_SHARE * rows.length)));
  await useWasmBackend();
  const odds = keywordOdds(await trainOn(rows.slice(heldOut.length)), pickRows(embeddings, heldOut));
  const learnt = heldOut.map((_, at) => indices(keywords.length).filter((keyword) => rowOf(odds, at)[keyword]! > 0));
  const similar = await suggestedByLikeness(suggester, sample, heldOut, task);
  const f1 = { learnt: f1Of(learnt, keywordsAt(heldOut)), similar: f1Of(similar, keywordsAt(heldOut)) };

  const inUse = f1.learnt > f1.similar;
  const model = inUse ? { keywords, heads: headsToJson(await trainOn(rows)) } : null;
  catalogue.transaction(() => {
    remember(catalogue, 'keywordModel', model);
    remember(catalogue, 'keywordLearning', {
      keywords: keywords.length,
      photos: rows.length,
      heldOut: heldOut.length,
      f1,
      inUse,
    });
  });
  task.note(
    `For ${heldOut.length} photos whose keywords were hidden, what was learnt scored ${f1.learnt.toFixed(2)} (F1), and similar photos ${f1.similar.toFixed(2)}. ` +
      (inUse
        ? `It now suggests ${keywords.length} of your keywords.`
        : 'Similar photos go on suggesting your keywords.'),
  );
}
