import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { chunks, indices, joinRows, type Matrix } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { AdamW } from '../adamw.ts';
import { tf } from '../autograd.ts';
import { unitRows } from '../linear-algebra.ts';
import { type Modality, perModality } from '../modality.ts';
import { Parameters } from '../parameters.ts';
import { silu } from '../silu.ts';
import { download, onBackend, type Run, takeSteps, weighted } from '../training-loop.ts';
import { pairContrast } from '../ucgkanh/losses.ts';
import { gatedAttention, pooled, toSequence } from './attention.ts';
import { type LabelledSet, labelsOf, standardisedRows, withNoises } from './labelled-set.ts';
import { logisticLoss } from './losses.ts';
import type { FeatureSettings } from './settings.ts';
import { createEnhancer, createLayer } from './weights.ts';

export interface FeatureRequest {
  data: LabelledSet;
  /** Pairs that the trained model is run on. */
  tests: Record<Modality, Matrix>;
  settings: FeatureSettings;
}

type Both = Record<Modality, Tensor2D>;

const TEMPERATURE = 0.1;

function createModel({ data, settings }: FeatureRequest, parameters: Parameters) {
  const { sequenceWidth, spread, headWidth } = settings;
  const enhancers = perModality((modality) => createEnhancer(data[modality], data.tokens, settings, parameters));
  const jointWidth = 2 * sequenceWidth * spread;
  const encode = createLayer(jointWidth, headWidth, parameters);
  const decode = createLayer(headWidth, (data.image.columns + data.text.columns) / data.tokens, parameters);
  const classify = createLayer(settings.fusion ? headWidth : jointWidth, data.labelCount, parameters);

  /** `vectors` come each from one modality alone, and `fused` from both. */
  function forward(inputs: Both) {
    const vectors = perModality((modality) => {
      const enhancer = enhancers[modality];
      const sequence = toSequence(enhancer, inputs[modality], sequenceWidth);
      return pooled(enhancer, settings.gatedAttention ? gatedAttention(enhancer, sequence) : sequence);
    });
    const joint = tf.concat([settings.images ? vectors.image : tf.zerosLike(vectors.image), vectors.text], 1);
    const fused = settings.fusion ? silu(encode(joint)) : joint;
    return { vectors, fused, logits: classify(fused) };
  }

  /** Eq. 6: the mean squared error of both modalities' features, averaged over their tokens, as decoded. */
  function reconstructionLoss(fused: Tensor2D, { image, text }: Both): Scalar {
    const averaged = [image, text].map((x) => x.reshape([x.shape[0], data.tokens, -1]).mean(1));
    return decode(fused).sub(tf.concat(averaged, 1)).square().mean();
  }
  return { enhancers, forward, reconstructionLoss };
}

/** Trains the model of the paper's section 3.1. For each test pair it gives two unit vectors, and each label's log odds. */
export const trainFeatureModel = (request: FeatureRequest, run: Run) =>
  onBackend(run, async () => {
    const { data, tests, settings } = request;
    const random = new Random(run.seed);
    using parameters = new Parameters(random.fork());
    const model = createModel(request, parameters);
    using optimiser = new AdamW(parameters.trainable, settings.weightDecay);
    await takeSteps(data.image.rows, settings, { ...run, random }, ({ members, rate }) => {
      const clean = standardisedRows(data, model.enhancers, members);
      const inputs = withNoises(clean, settings, random);
      const labels = labelsOf(data, 'image', members);
      return optimiser.minimise(() => {
        const { vectors, fused, logits } = model.forward(inputs);
        return weighted(
          [data.labelCount, () => logisticLoss(logits, labels)],
          [Number(settings.images), () => pairContrast(vectors.image, vectors.text, TEMPERATURE)],
          [Number(settings.fusion), () => model.reconstructionLoss(fused, clean)],
        );
      }, rate);
    });

    const outputs = { image: [] as Matrix[], text: [] as Matrix[], logits: [] as Matrix[] };
    for (const rows of chunks(indices(tests.image.rows), settings.batchSize)) {
      const batch = tf.tidy(() => {
        const { vectors, logits } = model.forward(standardisedRows(tests, model.enhancers, rows));
        return { ...perModality((modality) => unitRows(vectors[modality])), logits };
      });
      for (const key of ['image', 'text', 'logits'] as const) outputs[key].push(await download(batch[key]));
      tf.dispose(batch);
    }
    return { vectors: perModality((modality) => joinRows(outputs[modality])), logits: joinRows(outputs.logits) };
  });
