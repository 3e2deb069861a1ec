import { z } from 'zod';
import { count, scheduleSchema, weight } from '../schedule.ts';

export const adversarialSchema = scheduleSchema.extend({
  bits: z.int(),

  /** An evaluation cuts wider vectors down to this many directions, once for all its trainings. Zero keeps them all. */
  components: z.int().min(0),
  /** Noise added to the inputs, in units of the features' deviation. Narrow features get less. */
  imageNoise: weight,
  textNoise: weight,

  /** The width of a sequence, and how many positions each token of the input is spread over. */
  sequenceWidth: count,
  spread: count,
  /** The generators' outputs. */
  headWidth: count,
  channelAttention: z.boolean(),

  /** Eq. 14's Θ is this times the mean product of two codes' bits, less the offset. Null is ½ of their sum, as printed. */
  sharpness: z.number().positive().nullable(),
  offset: z.number(),
  /** Eq. 14's ε, the paper's β. */
  quantisationWeight: weight,
  /** Of two losses that the paper lacks: one on a query's closest codes, and one that reads labels from codes. */
  closestWeight: weight,
  labelWeight: weight,
  /** The weights of Eq. 13 as a whole, of Eq. 12 within it, and of Eq. 11: its γ, the paper's α. */
  adversaryWeight: weight,
  interWeight: weight,
  intraWeight: weight,
});

export type AdversarialSettings = z.infer<typeof adversarialSchema>;

/** The feature model of the paper's section 3.1. Its ablations turn parts off. */
export interface FeatureSettings extends Omit<AdversarialSettings, 'bits'> {
  images: boolean;
  gatedAttention: boolean;
  fusion: boolean;
}
