import { answer, engine } from '../engine.ts';
import { Latest } from '../latest.svelte.ts';
import type { Listed, Listing } from './listing.ts';

/** Photos are fetched this far beyond those in use, and again when half of that is left. */
const MARGIN = 200;

/** Looks up the photos of a listing in and around a range of it, however long the listing is. */
export function nearbyPhotos(
  inUse: () => { listing: Listing; start: number; end: number; revision: string },
): (id: number) => Listed | undefined {
  const loaded = new Latest<Record<number, Listed>>();
  let asked = { ids: [] as number[], revision: '', start: 0, end: 0 };
  const given = $derived(inUse().listing.photos);

  $effect(() => {
    const { listing, start, end, revision } = inUse();
    const { ids, photos } = listing;
    const isCovered = asked.start <= start - MARGIN / 2 && asked.end >= end + MARGIN / 2;
    if (photos || (isCovered && asked.ids === ids && asked.revision === revision)) return;
    asked = { ids, revision, start: start - MARGIN, end: end + MARGIN };
    const photoIds = ids.slice(Math.max(0, asked.start), asked.end);
    void loaded.load(async (options) => {
      const found = await answer(engine.photos.$post({ json: { photoIds } }, options));
      return Object.fromEntries(found.map((photo) => [photo.id, photo]));
    });
  });
  $effect(() => () => loaded.cancel());

  return (id) => given?.get(id) ?? loaded.value?.[id];
}
