import type { Listing } from '../grid/listing.ts';

/** A walk through photos in the viewer. The one that is shown stays, whatever the grid does meanwhile. */
export class Viewing {
  listing: Listing;
  /** Called once the viewer has gone, with the photo that was last shown. */
  readonly onclosed: (photoId: number) => void;
  index = $state(0);

  constructor(listing: Listing, index: number, onclosed: (photoId: number) => void) {
    this.listing = $state.raw(listing);
    this.index = index;
    this.onclosed = onclosed;
  }

  get photoId(): number {
    return this.listing.ids[this.index]!;
  }

  /** Takes over a longer listing, unless that has the present photo elsewhere. */
  extend(listing: Listing): void {
    if (listing.ids.length > this.listing.ids.length && listing.ids[this.index] === this.photoId)
      this.listing = listing;
  }

  goTo(index: number): void {
    this.index = Math.min(Math.max(index, 0), this.listing.ids.length - 1);
  }
}
