import type { Filter } from '../../library/filter.ts';
import type { Part } from './reading.ts';

/** A filter, and how it reads to a person. */
export interface Condition {
  filter: Filter;
  label: string;
}

export function filterPart(
  { filter, label }: Condition,
  how: { typed: string; start: number; negated: boolean; guessed: boolean },
): Part {
  return {
    kind: 'filter',
    filter,
    ...how,
    label: how.negated ? `Not ${label[0]!.toLowerCase()}${label.slice(1)}` : label,
  };
}

export const endOf = ({ start, typed }: Pick<Part, 'start' | 'typed'>): number => start + typed.length;
