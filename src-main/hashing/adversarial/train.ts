import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { chunks, mean } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { AdamW } from '../adamw.ts';
import { tanh, tf } from '../autograd.ts';
import { applyHead, hiddenLayer } from '../apply-head.ts';
import { perModality } from '../modality.ts';
import { Parameters } from '../parameters.ts';
import { silu } from '../silu.ts';
import { downloadHeads, onBackend, type Run, takeSteps, type Turn, weighted } from '../training-loop.ts';
import type { Trained } from '../training-set.ts';
import { adversarialLoss, createDiscriminators, type Generated } from './adversaries.ts';
import { splitFeatures } from './attention.ts';
import { type LabelledSet, labelsOf, standardisedRows, withNoises } from './labelled-set.ts';
import { closestLoss, labelLoss, pairwiseLoss, quantisationLoss, similarityOf } from './losses.ts';
import type { AdversarialSettings } from './settings.ts';
import { createEnhancer, createLayer, createNetwork, type Layer, type Network } from './weights.ts';

/** On one back end, one seed gives one result. The wasm back end is in use when it returns. */
export const trainAdversarial = (data: LabelledSet, settings: AdversarialSettings, run: Run): Promise<Trained> =>
  onBackend(run, () => fit(data, settings, run));

/** One modality's relaxed codes, and what its two generators make on the way. */
function forward(network: Network, otherGenerator: Layer, x: Tensor2D) {
  const { relevant, irrelevant } = splitFeatures(network, x);
  const hidden = hiddenLayer(network, relevant);
  return {
    codes: tanh(applyHead(network, relevant, hidden)),
    generated: { relevant: hidden, ...(irrelevant && { irrelevant: silu(otherGenerator(irrelevant)) }) },
  };
}

async function fit(data: LabelledSet, settings: AdversarialSettings, { seed, onStep }: Run): Promise<Trained> {
  const random = new Random(seed);
  using own = new Parameters(random.fork());
  using opposing = new Parameters(random.fork());
  const networks = perModality((modality) =>
    createNetwork(createEnhancer(data[modality], data.tokens, settings, own), settings, own),
  );
  const otherGenerators = perModality((modality) => createLayer(...networks[modality].hidden.shape, own));
  const classify = createLayer(settings.bits, data.labelCount, own);
  const discriminators = createDiscriminators(settings, opposing);
  using optimiser = new AdamW(own.trainable, settings.weightDecay);
  using opponent = new AdamW(opposing.trainable, settings.weightDecay);
  const isContested =
    settings.adversaryWeight * (settings.interWeight + (settings.channelAttention ? settings.intraWeight : 0)) > 0;

  /** In turns, each with the others fixed: the codes B, the networks, and the discriminators. */
  function step(turn: Turn): Scalar {
    const inputs = withNoises(standardisedRows(data, networks, turn.members), settings, random);
    const labels = perModality((modality) => labelsOf(data, modality, turn.members));
    const similar = similarityOf(labels);
    let generated!: Generated;
    const loss = optimiser.minimise(() => {
      const outputs = perModality((modality) =>
        forward(networks[modality], otherGenerators[modality], inputs[modality]),
      );
      const codes = perModality((modality) => outputs[modality].codes);
      generated = perModality((modality) => outputs[modality].generated);
      // The discriminators' turn takes these as they are, which saves running the networks again.
      for (const sides of Object.values(generated)) Object.values(sides).forEach(tf.keep);
      return weighted(
        [1, () => pairwiseLoss(codes, similar, settings)],
        [settings.quantisationWeight, () => quantisationLoss(codes)],
        [settings.closestWeight, () => closestLoss(codes, similar)],
        [
          settings.labelWeight,
          () => labelLoss(classify(tf.concat(Object.values(codes))), tf.concat(Object.values(labels))),
        ],
        [settings.adversaryWeight, () => adversarialLoss('generators', discriminators, generated, settings)],
      );
    }, turn.rate);
    if (isContested)
      opponent.minimise(() => adversarialLoss('discriminators', discriminators, generated, settings), turn.rate);
    tf.dispose(generated);
    return loss;
  }

  const { losses, stepsAnEpoch } = await takeSteps(data.image.rows, settings, { random, onStep }, step);
  return { heads: await downloadHeads(networks), losses: chunks(losses, stepsAnEpoch).map(mean) };
}
