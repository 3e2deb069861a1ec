import type { Listing } from '../grid/listing.ts';

/** A walk through photos in the viewer. They stay as they were when it opened, whatever the grid does meanwhile. */
export class Viewing {
  readonly listing: Listing;
  /** Called once the viewer has gone, with the photo that was last shown. */
  readonly onclosed: (photoId: number) => void;
  index = $state(0);

  constructor(listing: Listing, index: number, onclosed: (photoId: number) => void) {
    this.listing = listing;
    this.index = index;
    this.onclosed = onclosed;
  }

  get photoId(): number {
    return this.listing.ids[this.index]!;
  }

  goTo(index: number): void {
    this.index = Math.min(Math.max(index, 0), this.listing.ids.length - 1);
  }
}
