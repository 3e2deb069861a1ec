import pLimit from 'p-limit';
import type { Library } from '../../library/library.ts';
import { idsIn, selectPhotos } from '../../library/selection.ts';
import { chunks, type Matrix } from '../../system/matrix.ts';
import { Random } from '../../system/random.ts';
import { topOf } from '../../system/top-k.ts';
import { UserError } from '../../system/user-error.ts';
import { WorkerPool } from '../../system/worker-pool.ts';
import { stacksOf } from './stacks.ts';
import type * as ThemeJobs from './themes-worker.ts';

export interface Theme {
  id: number;
  name: string;
  photos: number;
  /** Some of its most typical photos, by id. */
  cover: number[];
}

interface Grouping {
  names: string[];
  centres: Matrix;
  /** The pictures that the library had when the themes were found. */
  basis: Int32Array;
  /** By picture id: the theme's id, which is its row plus one, and the cosine to its centre. */
  theme: Uint8Array;
  typicality: Float32Array;
}

type Worker = WorkerPool<typeof ThemeJobs>;

const [SAMPLE_SIZE, ASSIGNED_AT_ONCE, COVER_SIZE] = [3_000, 2_048, 4];
/** Once this share of the pictures has come or gone, the themes are found anew. */
const MUCH = 0.2;

/** A library's hyperedges as named groups of photos. They hold still while new photos join them. */
export class Themes {
  readonly #library: Library;
  readonly #inTurn = pLimit(1);
  #grouping?: Grouping;

  constructor(library: Library) {
    this.#library = library;
  }

  /** The largest first. */
  async list(): Promise<Theme[]> {
    const grouping = await this.#current();
    if (!grouping) return [];
    const themes = Array.from(this.#members(grouping), async ([id, photoIds]) => {
      const cover = await this.#cover(grouping, photoIds);
      return { id, name: grouping.names[id - 1]!, photos: photoIds.length, cover };
    });
    return (await Promise.all(themes)).sort((a, b) => b.photos - a.photos || a.id - b.id);
  }

  /** The ids of a theme's photos, the most typical first. */
  async photosOf(id: number): Promise<number[]> {
    const grouping = await this.#current();
    const photoIds = grouping && this.#members(grouping).get(id);
    if (!photoIds) throw new UserError('There is no such theme now. The themes change as the library does.');
    return this.#mostTypical(grouping, photoIds, photoIds.length);
  }

  #members({ theme }: Grouping): Map<number, number[]> {
    const { picture } = this.#library.traits.current();
    const assigned = idsIn(selectPhotos(this.#library, [])).filter((id) => theme[picture[id]!]);
    return Map.groupBy(assigned, (id) => theme[picture[id]!]!);
  }

  #mostTypical({ typicality }: Grouping, photoIds: number[], count: number): number[] {
    const { picture } = this.#library.traits.current();
    const scores = photoIds.map((id) => typicality[picture[id]!]!);
    return topOf(scores, count).map((row) => photoIds[row.id]!);
  }

  async #cover(grouping: Grouping, photoIds: number[]): Promise<number[]> {
    const { picture } = this.#library.traits.current();
    const photosOf = Map.groupBy(this.#mostTypical(grouping, photoIds, 5 * COVER_SIZE), (id) => picture[id]!);
    const stacks = await stacksOf(this.#library, [...photosOf.keys()]);
    return stacks.slice(0, COVER_SIZE).map(([first]) => photosOf.get(first!)![0]!);
  }

  #current(): Promise<Grouping | undefined> {
    return this.#inTurn(async () => {
      const { table } = this.#library.embeddings.image;
      const { ids } = table;
      if (ids.length === 0) return undefined;
      const known = this.#grouping;
      const kept = known?.basis.reduce((sum, id) => sum + Number(table.has(id)), 0) ?? 0;
      const holds = known && known.basis.length + ids.length - 2 * kept < MUCH * known.basis.length;
      if (holds && ids.every((id) => known.theme[id])) return known;
      await using worker: Worker = new WorkerPool('themes-worker', import.meta.url, 1);
      const grouping = holds ? known : await findGrouping(this.#library, ids, worker);
      return (this.#grouping = await assignNew(this.#library, grouping, ids, worker));
    });
  }
}

async function findGrouping(library: Library, basis: Int32Array, worker: Worker): Promise<Grouping> {
  // One of each stack, or a long burst would be a theme.
  const stacks = await stacksOf(library, new Random(1).sample(basis.toSorted(), SAMPLE_SIZE));
  const { embeddings } = await library.embeddings.image.read(stacks.map(([first]) => first!));
  const found = await worker.run('findThemes', embeddings);
  return { ...found, basis, theme: new Uint8Array(), typicality: new Float32Array() };
}

async function assignNew(library: Library, before: Grouping, pictureIds: Int32Array, worker: Worker) {
  const size = pictureIds.reduce((end, id) => Math.max(end, id + 1), before.theme.length);
  const [theme, typicality] = [new Uint8Array(size), new Float32Array(size)];
  theme.set(before.theme);
  typicality.set(before.typicality);
  for (const chunk of chunks([...pictureIds.filter((id) => !theme[id])], ASSIGNED_AT_ONCE)) {
    const { ids, embeddings } = await library.embeddings.image.read(chunk);
    const nearest = await worker.run('assign', { pictures: embeddings, centres: before.centres });
    nearest.forEach(({ id, score }, row) => ([theme[ids[row]!], typicality[ids[row]!]] = [id + 1, score]));
  }
  return { ...before, theme, typicality };
}
