import type { Photo } from '../engine.ts';
import type { Section } from './justify.ts';

/** A photo, with what a search has to say of it. */
export interface Listed extends Photo {
  why?: string[];
  /** Lines to print on its thumbnail. */
  note?: string;
  /** It has a sidecar, or the user's words, or is in a collection. */
  annotated?: boolean;
  /** How many photos it stands for, itself included, and whether the others follow it in the grid. */
  stack?: { photos: number; isOpen: boolean } | undefined;
  /** It follows the first photo of an open stack. */
  isStacked?: boolean;
}

/** What a grid shows. */
export interface Listing {
  ids: number[];
  /** An aspect is the width of a height of 1,000. */
  aspects: number[];
  sections: Section[];
  /** With none, the grid fetches those that it needs. */
  photos?: Map<number, Listed>;
}

export const listingOf = (photos: Listed[], sections: Section[] = []): Listing => ({
  ids: photos.map(({ id }) => id),
  aspects: photos.map(({ width, height }) => (1000 * width) / height),
  sections,
  photos: new Map(photos.map((photo) => [photo.id, photo])),
});
