import { MODALITIES, type Modality, perModality } from '../hashing/modality.ts';
import { Random } from '../system/random.ts';
import type { Library } from './library.ts';

/** How many items of each kind a library holds, and the highest id among them. */
export type Sizes = Record<Modality, { count: number; lastId: number }>;

/** Enough of a library's state at training to tell later how far it has moved on. */
export interface Snapshot {
  sizes: Sizes;
  /** The mean of its pictures' embeddings. */
  centre: number[];
}

/** Training is due when this share of what it saw has been added since. */
const GROWTH = 0.25;
/**
 * Or when the centre has moved by this share of the pictures' variance. Sampling alone moves it by at most 0.001, and
 * a tenth more photos of quite another kind by about 0.005.
 */
const DRIFT = 0.004;
const CENTRE_SAMPLE = 2_000;

const sizesOf = ({ embeddings }: Library): Sizes =>
  perModality((modality) => {
    const { ids } = embeddings[modality].table;
    return { count: ids.length, lastId: ids.reduce((a, b) => Math.max(a, b), 0) };
  });

export async function takeSnapshot(library: Library): Promise<Snapshot> {
  const store = library.embeddings.image;
  const { rows, columns, data } = (await store.read(new Random(0).sample(store.table.ids, CENTRE_SAMPLE))).embeddings;
  const centre = Array<number>(columns).fill(0);
  data.forEach((value, at) => (centre[at % columns]! += value / rows));
  return { sizes: sizesOf(library), centre };
}

export async function hasGrownOrDrifted(library: Library, then: Snapshot): Promise<boolean> {
  const addedSince = (modality: Modality) =>
    library.embeddings[modality].table.ids.filter((id) => id > then.sizes[modality].lastId).length;
  if (MODALITIES.some((modality) => addedSince(modality) > GROWTH * then.sizes[modality].count)) return true;
  if (addedSince('image') === 0 && sizesOf(library).image.count === then.sizes.image.count) return false;

  const { centre } = await takeSnapshot(library);
  const squaredLength = (vector: number[]) => vector.reduce((sum, value) => sum + value * value, 0);
  // Embeddings have unit length, so what their centre lacks of it is their variance.
  return squaredLength(centre.map((value, at) => value - then.centre[at]!)) > DRIFT * (1 - squaredLength(then.centre));
}
