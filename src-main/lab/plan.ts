import type { AdversarialSettings } from '../hashing/adversarial/settings.ts';
import { TRAINED_METHODS } from '../hashing/methods.ts';
import type { Settings } from '../hashing/ucgkanh/settings.ts';

export const METHODS = [...TRAINED_METHODS, 'itq', 'lsh', 'exact'] as const;
export type Method = (typeof METHODS)[number];

export const FEATURE_KINDS = ['siglip', 'bert-densenet'] as const;
export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** Each method takes the settings that it knows. */
export type Changes = Partial<Settings & AdversarialSettings>;

/** One thing to measure. It is trained once for each seed. */
export interface Experiment {
  method: Method;
  /** Null for `exact`, which has no codes. */
  bits: number | null;
  ablation?: string;
  sweep?: { setting: string; value: number };
  /** What it changes of the preset. */
  changes?: Changes;
}

const NO_HYPERGRAPH = { clusterCounts: [] };
const NO_KAN = { messages: 'gcn' } as const;
const NO_CONTRAST = { pairWeight: 0, hyperedgeWeight: 0 };

/** The paper's four (its section 4.7), and one that asks what the whole graph network adds to the heads. */
const GRAPH_ABLATIONS: Record<string, Changes> = {
  'base GCN': { ...NO_HYPERGRAPH, ...NO_KAN, ...NO_CONTRAST },
  // With no hyperedges to give positives, contrastive learning is Eq. 14, whichever the preset.
  'without hypergraph': { ...NO_HYPERGRAPH, pairWeight: 1 },
  'without GraphKAN': NO_KAN,
  'without contrastive learning': NO_CONTRAST,
  'heads alone': { ...NO_HYPERGRAPH, imitationWeight: 0, headWeight: 1, pairWeight: 1 },
};

type Sweeps = Record<string, [values: number[], change: (value: number) => Changes]>;

/** Over the ranges of the paper's section 4.6. */
const GRAPH_SWEEPS: Sweeps = {
  λ: [[1e-5, 1e-3, 0.1, 10, 1e4], (quantisationWeight) => ({ quantisationWeight })],
  τ: [[1e-5, 0.01, 0.1, 0.3, 1, 10, 1e4], (temperature) => ({ temperature })],
  L: [[1, 2, 3, 4, 5], (layers) => ({ layers })],
  K: [[2, 3, 4, 5, 6], (clusters) => ({ clusterCounts: [clusters] })],
  α1: [[0.1, 0.4, 0.7, 1], (imageShare) => ({ imageShare })],
  α2: [[0.1, 0.4, 0.7, 1], (exponentialShare) => ({ exponentialShare })],
};

/** The adversarial paper's Table 2, and one that takes away the two losses that it lacks. */
const ADVERSARIAL_ABLATIONS: Record<string, Changes> = {
  'without channel attention': { channelAttention: false },
  'without the inter-modal adversary': { interWeight: 0 },
  'without the intra-modal adversaries': { intraWeight: 0 },
  'without the added losses': { closestWeight: 0, labelWeight: 0 },
};

/** Its Fig. 10. */
const ADVERSARIAL_SWEEPS: Sweeps = {
  α: [[0.01, 0.1, 1, 10], (intraWeight) => ({ intraWeight })],
  β: [[0.01, 0.1, 1, 10], (quantisationWeight) => ({ quantisationWeight })],
};

const VARIATIONS = {
  ucgkanh: { ablations: GRAPH_ABLATIONS, sweeps: GRAPH_SWEEPS },
  adversarial: { ablations: ADVERSARIAL_ABLATIONS, sweeps: ADVERSARIAL_SWEEPS },
};

export interface Plan {
  methods: Method[];
  bits: number[];
  ablations: boolean;
  sweeps: boolean;
  /** Whether to measure the adversarial paper's feature model too. */
  featureModel: boolean;
}

/** The sweeps run at the longest length alone, as in the paper. */
export function experimentsOf({ methods, bits: lengths, ablations, sweeps, featureModel }: Plan): Experiment[] {
  const atEachLength = (experiment: Omit<Experiment, 'bits'>) => lengths.map((bits) => ({ ...experiment, bits }));
  const trained = TRAINED_METHODS.filter((method) => methods.includes(method));
  const varied = trained.length > 0 || featureModel ? trained : (['ucgkanh'] as const);
  return [
    ...methods.flatMap((method): Experiment[] =>
      method === 'exact' ? [{ method, bits: null }] : atEachLength({ method }),
    ),
    ...varied.flatMap((method) =>
      Object.entries(ablations ? VARIATIONS[method].ablations : {}).flatMap(([ablation, changes]) =>
        atEachLength({ method, ablation, changes }),
      ),
    ),
    ...varied.flatMap((method) =>
      Object.entries(sweeps ? VARIATIONS[method].sweeps : {}).flatMap(([setting, [values, change]]) =>
        values.map((value) => ({
          method,
          bits: Math.max(...lengths),
          sweep: { setting, value },
          changes: change(value),
        })),
      ),
    ),
  ];
}

export const PRESETS = ['ours', 'paper', 'paper-mirflickr', 'paper-nuswide', 'paper-coco'] as const;
export type Preset = (typeof PRESETS)[number];
