import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { tf } from '../autograd.ts';
import type { Modality } from '../modality.ts';
import type { Parameters } from '../parameters.ts';
import { silu } from '../silu.ts';
import { weighted } from '../training-loop.ts';
import { logisticLoss } from './losses.ts';
import type { AdversarialSettings } from './settings.ts';
import { createLayer, type Layer } from './weights.ts';

const DISCRIMINATOR_WIDTH = 32;

/** The generators' outputs, [items, head width]. With no channel attention nothing is irrelevant. */
export type Generated = Record<Modality, { relevant: Tensor2D; irrelevant?: Tensor2D }>;

/** One tells an image from a text, and one for each modality relevant features from irrelevant. */
export type Discriminators = Record<Modality | 'between', Layer>;

export function createDiscriminators({ headWidth }: AdversarialSettings, parameters: Parameters): Discriminators {
  function create(): Layer {
    const first = createLayer(headWidth, DISCRIMINATOR_WIDTH, parameters);
    const second = createLayer(DISCRIMINATOR_WIDTH, 1, parameters);
    return (x) => second(silu(first(x)));
  }
  return { between: create(), image: create(), text: create() };
}

/** Eq. 13: Eq. 12, plus γ times each modality's Eq. 11. The generators' loss is the same with the answers swapped. */
export function adversarialLoss(
  side: 'discriminators' | 'generators',
  discriminators: Discriminators,
  generated: Generated,
  { interWeight, intraWeight }: AdversarialSettings,
): Scalar {
  const [items] = generated.image.relevant.shape;
  const [yes, no] = [tf.ones([items, 1]), tf.zeros([items, 1])];
  const answers = tf.concat(side === 'discriminators' ? [yes, no] : [no, yes]) as Tensor2D;
  const contest = (discriminate: Layer, first: Tensor2D, second: Tensor2D): Scalar =>
    logisticLoss(discriminate(tf.concat([first, second])), answers).mul(2);
  const within = (modality: Modality): [number, () => Scalar] => {
    const { relevant, irrelevant } = generated[modality];
    return [irrelevant ? intraWeight : 0, () => contest(discriminators[modality], relevant, irrelevant!)];
  };
  return weighted(
    [interWeight, () => contest(discriminators.between, generated.image.relevant, generated.text.relevant)],
    within('image'),
    within('text'),
  );
}
