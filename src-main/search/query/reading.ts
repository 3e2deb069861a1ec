import type { Filter } from '../../library/filter.ts';

/** A piece of a search that is not plain description. */
export type Part = {
  /** Exactly as it stands in the search, from `start` on, so that it can be edited or taken out. */
  typed: string;
  start: number;
  /** How it was understood, for a person: `Taken in 2019`, `Rated 4 or more`, `Without grass`. */
  label: string;
} & (
  | {
      kind: 'filter';
      filter: Filter;
      negated: boolean;
      /** Read from ordinary words, and not from `name:value`. A guess can be undone. */
      guessed: boolean;
    }
  | { kind: 'phrase' | 'without'; text: string }
);

/** How a search was read. */
export interface Reading {
  /** What the photo should show: the search less its filters and exclusions. Phrases stay in it. It may be empty. */
  words: string;
  parts: Part[];
}

export interface ReadingContext {
  /** As `2027-01-02`. */
  today: string;
  /** Whether most of the library's photos were taken south of the equator, where the seasons are the other way round. */
  southern: boolean;
  /** Whether this is the whole name of a town, region or country where some of the library's photos were taken. */
  isPlace: (name: string) => boolean;
  /** Guesses not to make: all of them, or those whose `typed` is listed. */
  literal: boolean | string[];
}
