import { loadVocabulary } from '../../encoders/vocabulary.ts';
import { nearestRows } from '../../hashing/neighbours.ts';
import { tf, toTensor, useWasmBackend, withTensors } from '../../hashing/tensorflow.ts';
import { buildHypergraph } from '../../hashing/ucgkanh/hypergraph.ts';
import { OUR_PRESET } from '../../hashing/ucgkanh/presets.ts';
import { indices, type Matrix, pickRows, stackRows, unitLength } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import type { Scored } from '../../system/top-k.ts';
import { nameClusters } from './theme-names.ts';

const [MOST_THEMES, SETTLING_STEPS] = [48, 4];

const ready = useWasmBackend();

/** Names the hyperedges of a sample of pictures. `centres` is [names, 768], in unit rows. */
export async function findThemes(sample: Matrix): Promise<{ names: string[]; centres: Matrix }> {
  await ready;
  let centres = centresOf(sample, hyperedgesOf(sample));
  // Pictures join themes by their nearest centre, so the centres are settled by that rule before they are named.
  for (let step = 0; step < SETTLING_STEPS; step++) {
    const nearest = await assign({ pictures: sample, centres });
    centres = centresOf(
      sample,
      nearest.map(({ id }) => id),
    );
  }
  const names = nameClusters(centres, await loadVocabulary());
  const named = indices(names.length).filter((row) => names[row]);
  return { names: named.map((row) => names[row]!), centres: pickRows(centres, named) };
}

/** For each picture, the row of its nearest centre, and its cosine to that. */
export async function assign({ pictures, centres }: Record<'pictures' | 'centres', Matrix>): Promise<Scored[]> {
  await ready;
  return nearestRows(pictures, centres, 1).flat();
}

/** Each row's hyperedge. */
function hyperedgesOf(sample: Matrix): ArrayLike<number> {
  if (sample.rows < 4) return indices(sample.rows);
  const count = Math.min(MOST_THEMES, Math.round(2 * Math.sqrt(sample.rows)));
  const neighbours = Math.min(OUR_PRESET.neighbours, Math.ceil(sample.rows / count / 2));
  return buildHypergraph(sample, { ...OUR_PRESET, clusterCounts: [count], neighbours }, new Random(1)).clusterings[0]!;
}

/** The largest cluster's first. */
function centresOf(sample: Matrix, clusterOf: ArrayLike<number>): Matrix {
  const clusters = [...Map.groupBy(indices(sample.rows), (row) => clusterOf[row]).values()];
  const sumOf = (rows: number[]) =>
    withTensors(() => tf.sum(toTensor(pickRows(sample, rows)), 0).dataSync<'float32'>());
  return stackRows(clusters.sort((a, b) => b.length - a.length).map((rows) => unitLength(sumOf(rows))));
}
