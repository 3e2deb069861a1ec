import type { Found } from '../engine.ts';
import { type Listed, type Listing, listingOf } from '../grid/listing.ts';

type Result = Found['results'][number];

/** A search's results for a grid: open stacks are spread out, and weaker matches come under a heading. */
export function resultsListing(results: Result[], isOpen: (photoId: number) => boolean): Listing {
  const spread = ({ stack, ...photo }: Result): Listed[] => [
    { ...photo, stack: stack.length > 0 ? { photos: stack.length + 1, isOpen: isOpen(photo.id) } : undefined },
    ...(isOpen(photo.id) ? stack.map((other) => ({ ...other, isStacked: true })) : []),
  ];
  const strong = results.filter(({ weak }) => !weak).flatMap(spread);
  const weak = results.filter(({ weak }) => weak).flatMap(spread);
  const sections = [
    { heading: '', photos: strong.length },
    { heading: strong.length > 0 ? 'Weaker matches' : '', photos: weak.length },
  ];
  return listingOf([...strong, ...weak], sections);
}
