import type { Catalogue } from '../catalogue.ts';
import { folded, tokensOf } from './tokens.ts';

/** Where a photo's words come from. */
const FIELDS = ['caption', 'keyword', 'place', 'name', 'folder', 'camera', 'lens'] as const;
type Field = (typeof FIELDS)[number];

/** A token that no text gives, so that a phrase does not run from one caption into the next. */
const BETWEEN_TEXTS = ' ¶ ';

export function indexWords(catalogue: Catalogue, photoId: number, texts: Record<Field, string[]>): void {
  const [caption, keyword, place, name, folder, camera, lens] = FIELDS.map((field) =>
    [...new Set(texts[field].map(folded))].join(BETWEEN_TEXTS),
  );
  catalogue.run`
    INSERT INTO words (rowid, caption, keyword, place, name, folder, camera, lens)
    VALUES (${photoId}, ${caption!}, ${keyword!}, ${place!}, ${name!}, ${folder!}, ${camera!}, ${lens!})`;
}

/** The ids of the photos that have any of these phrases, or all, in any of these fields, in ascending order. */
export function photosSaying(catalogue: Catalogue, phrases: string[], fields: readonly Field[], all = false): number[] {
  // Folding leaves only letters, digits and spaces, so nothing within the quotes is FTS5's syntax.
  const words = phrases.map((phrase) => `"${folded(phrase)}"`).join(all ? ' AND ' : ' OR ');
  const query = `{${fields.join(' ')}} : (${words})`;
  return catalogue.json`SELECT json_group_array(id) FROM (SELECT rowid AS id FROM words(${query}) ORDER BY rowid)`;
}

/** The fields that may have any of these phrases. Asking each field would go through a common word's photos every time. */
export const fieldsSaying = (catalogue: Catalogue, phrases: string[]): Field[] => catalogue.column`
  SELECT DISTINCT col FROM word_fields
  WHERE term IN (SELECT value FROM json_each(${JSON.stringify(phrases.map((phrase) => tokensOf(phrase).at(-1)))}))`;
