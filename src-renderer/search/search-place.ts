import { type Example, HOME, type Place, type Search } from '../app/places.ts';
import type { Found } from '../engine.ts';

export type Part = Found['reading']['parts'][number];

export const isEmpty = ({ text, like }: Search): boolean => text.trim() === '' && !like?.length;

/** With nothing left to search for, all the photos are shown. */
export const orHome = (search: Search): Place => (isEmpty(search) ? HOME : search);

/** The text with a part written otherwise, or with `''`, taken out. */
export const withPart = (text: string, { start, typed }: Part, replacement: string): string =>
  [text.slice(0, start), replacement, text.slice(start + typed.length)]
    .map((piece) => piece.trim())
    .filter(Boolean)
    .join(' ');

export const forEngine = (example: Example) => ('photoId' in example ? example.photoId : example.embedding);
