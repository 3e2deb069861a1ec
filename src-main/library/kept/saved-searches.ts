import { UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';

export interface SavedSearch {
  name: string;
  text: string;
  /** Words of the text that are not to be taken for a date, a place or an exclusion. */
  literal: string[];
}

export const listSavedSearches = (catalogue: Catalogue): SavedSearch[] =>
  catalogue.json<SavedSearch[]>`
    SELECT json_group_array(json_object('name', name, 'text', text, 'literal', json(literal)) ORDER BY name)
    FROM saved_searches`;

/** Says whether the name now stands for this search. One that is taken by another is left to that. */
export function tryToSaveSearch(catalogue: Catalogue, { name, text, literal }: SavedSearch): boolean {
  const list = JSON.stringify(literal.toSorted());
  catalogue.run`INSERT OR IGNORE INTO saved_searches VALUES (${name}, ${text}, ${list})`;
  return catalogue.value`SELECT text = ${text} AND literal = ${list} FROM saved_searches WHERE name = ${name}` === 1;
}

export function saveSearch(catalogue: Catalogue, search: SavedSearch): void {
  if (!tryToSaveSearch(catalogue, search))
    throw new UserError(`Another search is saved as "${search.name}". Delete it, or choose another name.`);
}

export function deleteSavedSearch(catalogue: Catalogue, name: string): void {
  if (!catalogue.get`DELETE FROM saved_searches WHERE name = ${name} RETURNING 1`)
    throw new UserError(`There is no saved search named "${name}".`);
}
