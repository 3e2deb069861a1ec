import { UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';

export interface SavedSearch {
  name: string;
  text: string;
}

export const listSavedSearches = (catalogue: Catalogue): SavedSearch[] =>
  catalogue.all`SELECT name, text FROM saved_searches ORDER BY name`;

/** Says whether the name now stands for this search. One that is taken by another is left to that. */
export function tryToSaveSearch(catalogue: Catalogue, { name, text }: SavedSearch): boolean {
  catalogue.run`INSERT OR IGNORE INTO saved_searches VALUES (${name}, ${text})`;
  return catalogue.value`SELECT text FROM saved_searches WHERE name = ${name}` === text;
}

export function saveSearch(catalogue: Catalogue, search: SavedSearch): void {
  if (!tryToSaveSearch(catalogue, search))
    throw new UserError(`Another search is saved as "${search.name}". Delete it, or choose another name.`);
}

export function deleteSavedSearch(catalogue: Catalogue, name: string): void {
  if (!catalogue.get`DELETE FROM saved_searches WHERE name = ${name} RETURNING 1`)
    throw new UserError(`There is no saved search named "${name}".`);
}
