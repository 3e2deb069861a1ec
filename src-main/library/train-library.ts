import { loadVocabulary } from '../encoders/vocabulary.ts';
import type { BackendChoice } from '../hashing/backends/names.ts';
import { chooseCodes } from '../hashing/methods.ts';
import { MODALITIES } from '../hashing/modality.ts';
import { Trainer } from '../hashing/trainer.ts';
import { LIBRARY_PRESET } from '../hashing/ucgkanh/presets.ts';
import type { Task } from '../system/progress.ts';
import { Random } from '../system/random.ts';
import type { Hashers } from './hashers.ts';
import { hasGrownOrDrifted, takeSnapshot } from './library-snapshot.ts';
import type { Library } from './library.ts';
import { sampleForTraining } from './training-sample.ts';

export interface TrainingOptions {
  bits?: number;
  seed?: number;
  backend?: BackendChoice;
  /** Whether this length is to serve everyday search, or for keywords, the suggestions. By default it is. */
  activate?: boolean;
  /** Start from the heads in use, and not from the seed alone. */
  warm?: boolean;
}

/** With fewer pictures, trying the back ends takes longer than the training. */
const WORTH_A_GPU = 1_000;
/** With fewer, the shortlist is so much of the library that the learnt codes alone miss next to nothing. */
const WORTH_REFINING = 20_000;

export async function isTrainingDue(library: Library, hashers: Hashers): Promise<boolean> {
  const hasher = hashers.active();
  return !hasher || hasGrownOrDrifted(library, hashers.snapshotOf(hasher));
}

/** New codes replace those of the same length only if they shortlist at least as well. An empty library is left alone. */
export async function trainLibrary(
  library: Library,
  hashers: Hashers,
  options: TrainingOptions,
  task: Task,
): Promise<void> {
  const pictures = library.embeddings.image.table.ids.length;
  if (pictures === 0) return;
  const { bits = hashers.active()?.bits ?? LIBRARY_PRESET.bits, seed = 0, backend = 'auto' } = options;
  const old = chooseCodes(hashers.list(), { method: 'ucgkanh', bits });
  // Heads from a handful of photos, or from before there were captions, are a worse start than ITQ.
  const isWorthKeeping =
    old && old.trainedOn.image.count >= 2 * bits && MODALITIES.every((modality) => hashers.isTrusted(old, modality));

  task.report({ stage: 'train', done: 0, total: 0 });
  const snapshot = await takeSnapshot(library);
  const request = {
    ...(await sampleForTraining(library, new Random(seed))),
    vocabulary: (await loadVocabulary()).embeddings,
    bits,
    seed,
    refine: pictures >= WORTH_REFINING,
    previous: old && { heads: hashers.headsOf(old), startWarm: Boolean(options.warm && isWorthKeeping) },
  };
  await using trainer = new Trainer(backend === 'auto' && pictures < WORTH_A_GPU ? 'wasm' : backend);
  const { recall, ...learnt } = await trainer.train('trainOnLibrary', request, task);

  const active = options.activate !== false || Boolean(old?.active);
  const isContest = old && recall?.before !== undefined && old.isRefined === request.refine;
  const keepOld = isContest && recall.now < recall.before!;
  if (isContest) {
    const [now, before] = [recall.now, recall.before!].map((share) => `${(100 * share).toFixed(1)}%`);
    task.note(
      `On held-out searches the new codes found ${now}, and the old ${before}. The ${keepOld ? 'old stay' : 'new replace them'}.`,
    );
  }
  if (keepOld) hashers.confirm(old, snapshot, active);
  else await hashers.replace(learnt, snapshot, { method: 'ucgkanh', active }, task);
}
