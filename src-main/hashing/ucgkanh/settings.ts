import { z } from 'zod';

const share = z.number().min(0).max(1);
const weight = z.number().min(0);
const count = z.int().min(1).max(100_000);

export const settingsSchema = z.strictObject({
  bits: z.int(),

  /** Each modality is centred before anything else. */
  centre: z.boolean(),
  /** An evaluation cuts wider features down to this many directions, once for all its trainings. Zero keeps them all. */
  components: z.int().min(0),
  /** Noise added to the inputs at each step, in units of the features' deviation. Narrow features get less. */
  imageNoise: weight,
  textNoise: weight,

  /** Eq. 1's α₁: the images' share of a pair's similarity. */
  imageShare: share,
  /** Eq. 2's α₂: the exponential term's share. */
  exponentialShare: share,
  /** A node keeps its `neighbours` strongest edges, or, as printed, all edges above the median. */
  edges: z.enum(['strongest', 'median']),
  neighbours: count,
  /** The paper's K. At several sizes hyperedges overlap, and with none there is no hypergraph. */
  clusterCounts: z.array(count),

  /** `node` takes a spline of each node, `edge` of each difference of nodes, as printed, and `gcn` has no splines. */
  messages: z.enum(['node', 'edge', 'gcn']),
  /** Eq. 10 and 11 add to their input, and do not replace it. */
  residuals: z.boolean(),
  teacherWidth: count,
  /** The paper's L. */
  layers: count,
  headWidth: count,

  /** Eq. 14's and Eq. 16's τ. */
  temperature: z.number().positive(),
  /** The weights of Eq. 14 and Eq. 16, and Eq. 17's λ. */
  pairWeight: weight,
  hyperedgeWeight: weight,
  quantisationWeight: weight,
  /** How hard the heads are held to those three terms themselves, and how hard they are pulled to the teacher's codes. */
  headWeight: weight,
  imitationWeight: weight,
  /** Above zero, the heads start from ITQ and learn to rank as the encoder does. Both modalities must share a space. */
  rankingWeight: weight,

  /** Training ends after this many steps or this many epochs, whichever comes first. */
  steps: count,
  epochs: count,
  batchSize: count,
  /** The graph is built over this many pairs of each batch, since its cost is the square of its size. */
  graphSize: count,
  /** The graph is built at every so many steps, and its terms then weigh that many times as much. */
  graphEvery: count,
  learningRate: z.number().positive(),
  /** The rate climbs and falls in one cycle, and is not constant. */
  cycle: z.boolean(),
  weightDecay: weight,
});

export type Settings = z.infer<typeof settingsSchema>;
