import type { Catalogue } from '../catalogue.ts';
import { folded } from './tokens.ts';

/** Where a photo's words come from. */
export const FIELDS = ['caption', 'keyword', 'place', 'name', 'folder', 'camera', 'lens'] as const;
export type Field = (typeof FIELDS)[number];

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

/** The ids of the photos that have each of these phrases in one of these fields. Endings such as -s and -ing do not count. */
export function photosSaying(catalogue: Catalogue, phrases: string[], fields: readonly Field[]): number[] {
  // Folding leaves only letters, digits and spaces, so nothing in the quotes is FTS5's syntax.
  const quoted = phrases.map((phrase) => `"${folded(phrase)}"`).join(' ');
  return catalogue.json`SELECT json_group_array(rowid) FROM words(${`{${fields.join(' ')}} : (${quoted})`})`;
}
