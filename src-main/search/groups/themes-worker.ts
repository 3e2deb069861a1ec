import { loadVocabulary } from '../../encoders/vocabulary.ts';
import { tf } from '../../hashing/autograd.ts';
import { unitRows } from '../../hashing/linear-algebra.ts';
import { nearestRows } from '../../hashing/neighbours.ts';
import { toMatrix, toTensor, useWasmBackend, withTensors } from '../../hashing/tensorflow.ts';
import { buildHypergraph } from '../../hashing/ucgkanh/hypergraph.ts';
import { OUR_PRESET } from '../../hashing/ucgkanh/presets.ts';
import { indices, type Matrix, pickRows, stackRows } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import type { Scored } from '../../system/top-k.ts';
import { nameClusters } from './theme-names.ts';

const MOST_THEMES = 48;

const ready = useWasmBackend();

/** Names the hyperedges of a sample of pictures. `centres` is [names, 768], in unit rows. */
export async function findThemes(sample: Matrix): Promise<{ names: string[]; centres: Matrix }> {
  await ready;
  const clusters = hyperedgesOf(sample);
  const means = clusters.map((rows) =>
    withTensors(() => tf.mean(toTensor(pickRows(sample, rows)), 0).dataSync<'float32'>()),
  );
  const centres = withTensors(() => toMatrix(unitRows(toTensor(stackRows(means)))));
  const names = nameClusters(centres, await loadVocabulary());
  const named = indices(names.length).filter((row) => names[row]);
  return { names: named.map((row) => names[row]!), centres: pickRows(centres, named) };
}

/** For each picture, the row of its nearest centre, and its cosine to that. */
export async function assign({ pictures, centres }: Record<'pictures' | 'centres', Matrix>): Promise<Scored[]> {
  await ready;
  return nearestRows(pictures, centres, 1).flat();
}

/** The rows of each, the largest first. */
function hyperedgesOf(sample: Matrix): number[][] {
  const rows = indices(sample.rows);
  if (sample.rows < 4) return rows.map((row) => [row]);
  const count = Math.min(MOST_THEMES, Math.round(Math.sqrt(2 * sample.rows)));
  const neighbours = Math.min(OUR_PRESET.neighbours, Math.ceil(sample.rows / count / 2));
  const settings = { ...OUR_PRESET, clusterCounts: [count], neighbours };
  const [clusters] = buildHypergraph(sample, settings, new Random(1)).clusterings;
  return [...Map.groupBy(rows, (row) => clusters![row]).values()].sort((a, b) => b.length - a.length);
}
