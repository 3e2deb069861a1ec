import type { Settings } from '../hashing/ucgkanh/settings.ts';

export const METHODS = ['ucgkanh', 'itq', 'lsh', 'exact'] as const;
type Method = (typeof METHODS)[number];

/** One thing to measure. It is trained once for each seed. */
export interface Experiment {
  method: Method;
  /** Null for `exact`, which has no codes. */
  bits: number | null;
  ablation?: string;
  sweep?: { setting: string; value: number };
  /** What it changes of the preset. */
  changes?: Partial<Settings>;
}

const NO_HYPERGRAPH = { clusterCounts: [] };
const NO_KAN = { messages: 'gcn' } as const;
const NO_CONTRAST = { pairWeight: 0, hyperedgeWeight: 0 };

/** The paper's four (its section 4.7), and one that asks what the whole graph network adds to the heads. */
const ABLATIONS: Record<string, Partial<Settings>> = {
  'base GCN': { ...NO_HYPERGRAPH, ...NO_KAN, ...NO_CONTRAST },
  // With no hyperedges to give positives, contrastive learning is Eq. 14, whichever the preset.
  'without hypergraph': { ...NO_HYPERGRAPH, pairWeight: 1 },
  'without GraphKAN': NO_KAN,
  'without contrastive learning': NO_CONTRAST,
  'heads alone': { ...NO_HYPERGRAPH, imitationWeight: 0, headWeight: 1, pairWeight: 1 },
};

/** Over the ranges of the paper's section 4.6. */
const SWEEPS: Record<string, [values: number[], change: (value: number) => Partial<Settings>]> = {
  λ: [[1e-5, 1e-3, 0.1, 10, 1e4], (quantisationWeight) => ({ quantisationWeight })],
  τ: [[1e-5, 0.01, 0.1, 0.3, 1, 10, 1e4], (temperature) => ({ temperature })],
  L: [[1, 2, 3, 4, 5], (layers) => ({ layers })],
  K: [[2, 3, 4, 5, 6], (clusters) => ({ clusterCounts: [clusters] })],
  α1: [[0.1, 0.4, 0.7, 1], (imageShare) => ({ imageShare })],
  α2: [[0.1, 0.4, 0.7, 1], (exponentialShare) => ({ exponentialShare })],
};

export interface Plan {
  methods: Method[];
  bits: number[];
  ablations: boolean;
  sweeps: boolean;
}

/** The sweeps run at the longest length alone, as in the paper. */
export function experimentsOf({ methods, bits: lengths, ablations, sweeps }: Plan): Experiment[] {
  const atEachLength = (experiment: Omit<Experiment, 'bits'>) => lengths.map((bits) => ({ ...experiment, bits }));
  const method = 'ucgkanh';
  return [
    ...methods.flatMap((name): Experiment[] =>
      name === 'exact' ? [{ method: name, bits: null }] : atEachLength({ method: name }),
    ),
    ...Object.entries(ablations ? ABLATIONS : {}).flatMap(([ablation, changes]) =>
      atEachLength({ method, ablation, changes }),
    ),
    ...Object.entries(sweeps ? SWEEPS : {}).flatMap(([setting, [values, change]]) =>
      values.map((value): Experiment => ({
        method,
        bits: Math.max(...lengths),
        sweep: { setting, value },
        changes: change(value),
      })),
    ),
  ];
}

export const PRESETS = ['ours', 'paper', 'paper-mirflickr', 'paper-nuswide', 'paper-coco'] as const;
export type Preset = (typeof PRESETS)[number];
