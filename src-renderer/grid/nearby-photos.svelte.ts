import { answer, engine } from '../engine.ts';
import { Latest } from '../latest.svelte.ts';
import type { Listed, Listing } from './listing.ts';

/** Photos are fetched this far beyond those in use, and again when half of that is left. */
const MARGIN = 200;
/** The least time between two requests, so that a scrub does not ask about all that it flies past. */
const PAUSE_MS = { photos: 100, stacks: 400 };

type InUse = () => { listing: Listing; start: number; end: number; revision: string };

/** Asks about the photos in and around a range of a listing, however long that is, unless it has its photos already. */
function nearby<Fact>(
  inUse: InUse,
  pauseMs: number,
  ask: (photoIds: number[], options: { init: RequestInit }, ids: number[]) => Promise<[number, Fact][]>,
): (id: number) => Fact | undefined {
  const loaded = new Latest<Record<number, Fact>>();
  let asked = { ids: [] as number[], revision: '', start: 0, end: 0, at: -Infinity };

  $effect(() => {
    const { listing, start, end, revision } = inUse();
    const { ids, photos } = listing;
    const isCovered = asked.start <= start - MARGIN / 2 && asked.end >= end + MARGIN / 2;
    if (photos || (isCovered && asked.ids === ids && asked.revision === revision)) return;
    function load() {
      asked = { ids, revision, start: start - MARGIN, end: end + MARGIN, at: performance.now() };
      const photoIds = ids.slice(Math.max(0, asked.start), asked.end);
      void loaded.load(async (options) => Object.fromEntries(await ask(photoIds, options, ids)));
    }
    const wait = asked.at + pauseMs - performance.now();
    if (wait <= 0) return load();
    const timer = setTimeout(load, wait);
    return () => clearTimeout(timer);
  });
  $effect(() => () => loaded.cancel());

  return (id) => loaded.value?.[id];
}

export function nearbyPhotos(inUse: InUse): (id: number) => Listed | undefined {
  const given = $derived(inUse().listing.photos);
  const fetched = nearby<Listed>(inUse, PAUSE_MS.photos, async (photoIds, options) =>
    (await answer(engine.photos.$post({ json: { photoIds } }, options))).map((photo) => [photo.id, photo]),
  );
  return (id) => given?.get(id) ?? fetched(id);
}

/** A burst, or copies, whose photos each keep their own place in the grid. */
export interface SpreadStack {
  photoIds: number[];
  /** It reaches the edge of the photos that were compared, and may go on. */
  isCut: boolean;
}

export const nearbyStacks = (inUse: InUse) =>
  nearby<SpreadStack>(inUse, PAUSE_MS.stacks, async (compared, options, ids) => {
    const edges = [0, -1].flatMap((at) => (compared.at(at) === ids.at(at) ? [] : compared.at(at)!));
    const stacks = await answer(engine.stacks.$post({ json: { photoIds: compared } }, options));
    return stacks.flatMap((photoIds) => {
      const stack = { photoIds, isCut: edges.some((id) => photoIds.includes(id)) };
      return photoIds.map((id): [number, SpreadStack] => [id, stack]);
    });
  });
