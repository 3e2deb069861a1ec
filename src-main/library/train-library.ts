import { loadVocabulary } from '../encoders/vocabulary.ts';
import type { BackendChoice } from '../hashing/backends/names.ts';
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
  /** Whether everyday search is to use this length. By default it is. */
  activate?: boolean;
  /** Start from the heads in use, and not from the seed alone. */
  warm?: boolean;
}

/** With fewer pictures, trying the back ends takes longer than the training. */
const WORTH_A_GPU = 1_000;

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
  const old = hashers.list().find((hasher) => hasher.bits === bits);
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
    previous: old && { heads: hashers.headsOf(old), startWarm: Boolean(options.warm && isWorthKeeping) },
  };
  await using trainer = new Trainer(backend === 'auto' && pictures < WORTH_A_GPU ? 'wasm' : backend);
  const { heads, recall } = await trainer.train('trainOnLibrary', request, task);

  const active = options.activate !== false || Boolean(old?.active);
  const keepOld = old && recall?.before !== undefined && recall.now < recall.before;
  if (recall?.before !== undefined) {
    const [now, before] = [recall.now, recall.before].map((share) => `${(100 * share).toFixed(1)}%`);
    task.note(
      `On held-out searches the new codes found ${now}, and the old ${before}. The ${keepOld ? 'old stay' : 'new replace them'}.`,
    );
  }
  if (keepOld) hashers.confirm(old, snapshot, active);
  else await hashers.replace(heads, snapshot, active, task);
}
