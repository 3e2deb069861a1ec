import type { AdversarialSettings } from './settings.ts';

/** For an encoder's pooled vectors, such as SigLIP's. */
const POOLED: AdversarialSettings = {
  bits: 64,
  components: 192,
  imageNoise: 0.4,
  textNoise: 0.4,
  sequenceWidth: 64,
  spread: 4,
  headWidth: 256,
  channelAttention: true,
  sharpness: 8,
  offset: 2,
  quantisationWeight: 0.1,
  closestWeight: 1,
  labelWeight: 2,
  adversaryWeight: 0.01,
  interWeight: 1,
  intraWeight: 0.1,
  steps: 1200,
  epochs: 100,
  batchSize: 256,
  learningRate: 8e-3,
  cycle: true,
  weightDecay: 0.1,
};

/** Features up to this wide, such as Wiki's, say little of their labels, and are soon learnt by heart. */
const NARROW_WIDTH = 128;
const NARROW = {
  imageNoise: 0.65,
  textNoise: 0.7,
  offset: 1,
  closestWeight: 0.2,
  labelWeight: 0.1,
  steps: 300,
  learningRate: 5e-3,
};

const TOKENS = {
  sequenceWidth: 96,
  spread: 1,
  imageNoise: 2.2,
  textNoise: 0.2,
  closestWeight: 2,
  labelWeight: 1.2,
  steps: 1500,
  learningRate: 0.01,
};

/** The paper's equations and settings, with nothing added. Eq. 13 has n terms where Eq. 14 has n². */
const AS_PRINTED = {
  components: 0,
  imageNoise: 0,
  textNoise: 0,
  sharpness: null,
  offset: 0,
  quantisationWeight: 0.1,
  closestWeight: 0,
  labelWeight: 0,
  adversaryWeight: 1 / 256,
  intraWeight: 0.1,
  steps: 100_000,
  epochs: 100,
  batchSize: 256,
  learningRate: 6e-4,
  cycle: false,
  weightDecay: 0,
};

/** `input` is the width of the images' vectors, unless they are sequences of tokens. */
export const adversarialPreset = (name: 'ours' | 'paper', input: number | 'tokens'): AdversarialSettings => ({
  ...POOLED,
  ...(input === 'tokens' ? TOKENS : input <= NARROW_WIDTH && NARROW),
  ...(name === 'paper' && AS_PRINTED),
});

/** What the feature model changes of any of those. */
export const FEATURE_MODEL = {
  images: true,
  gatedAttention: true,
  fusion: true,
  imageNoise: 1,
  textNoise: 1,
  steps: 300,
};

/** Θ must be true odds, so only Eq. 13 and 14 train it. */
export const KEYWORD_PRESET: AdversarialSettings = {
  ...POOLED,
  imageNoise: 1,
  textNoise: 0,
  headWidth: 128,
  sharpness: 16,
  quantisationWeight: 0.001,
  closestWeight: 0,
  labelWeight: 0,
  steps: 300,
  batchSize: 128,
  learningRate: 3e-3,
};
