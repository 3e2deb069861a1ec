import { indices, type Matrix } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { tf } from '../autograd.ts';
import { Parameters } from '../parameters.ts';
import { useBackend, useWasmBackend } from '../tensorflow.ts';
import { buildBatch } from '../ucgkanh/batch.ts';
import { createModel, lossOf } from '../ucgkanh/model.ts';
import { OUR_PRESET } from '../ucgkanh/presets.ts';
import type { Settings } from '../ucgkanh/settings.ts';
import { prepare } from '../ucgkanh/train.ts';

export interface Probe {
  loss: number;
  /** Of every trainable weight, in order. */
  gradients: Float32Array[];
  /** The quickest of the tries, since the first also compiles. */
  ms: number;
}

const FEATURES = OUR_PRESET.components;

/** One real training step, on made-up pairs that are the same every time, to compare back ends by. */
export async function probeStep(backend: string, tries: number, settings: Settings = OUR_PRESET): Promise<Probe> {
  await useWasmBackend();
  const random = new Random(0);
  const rows = settings.batchSize;
  const noise = (): Matrix => ({
    rows,
    columns: FEATURES,
    data: new Float32Array(rows * FEATURES).map(() => random.normal() / Math.sqrt(FEATURES)),
  });
  const problem = prepare({ image: noise(), text: noise() }, settings, random);

  await useBackend(backend);
  using parameters = new Parameters(random);
  const model = createModel(problem.start, settings, parameters);
  const probes: Probe[] = [];
  while (probes.length < tries) {
    const start = performance.now();
    const tensors = tf.tidy(() => {
      const batch = buildBatch(problem, model.heads, indices(rows), new Random(1));
      const { value, grads } = tf.variableGrads(() => lossOf(model, batch, settings), parameters.trainable);
      return [value, ...parameters.trainable.map((variable) => grads[variable.name] ?? tf.zerosLike(variable))];
    });
    const [loss, ...gradients] = await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
    tf.dispose(tensors);
    probes.push({ loss: loss![0]!, gradients, ms: performance.now() - start });
  }
  return probes.reduce((quickest, probe) => (probe.ms < quickest.ms ? probe : quickest));
}
