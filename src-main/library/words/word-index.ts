import type { Catalogue } from '../catalogue.ts';
import { folded } from './tokens.ts';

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

/** The ids of the photos that have any of these phrases in any of these fields. */
export const photosSaying = (catalogue: Catalogue, phrases: string[], fields: readonly Field[]): number[] =>
  catalogue.json`SELECT json_group_array(rowid) FROM words(${matching(phrases, fields)})`;

export function photosAndPicturesSaying(catalogue: Catalogue, phrases: string[], field: Field) {
  return catalogue.json<Record<'photoIds' | 'pictureIds', number[]>>`
    SELECT json_object('photoIds', json_group_array(photo_id), 'pictureIds', json_group_array(picture))
    FROM words(${matching(phrases, [field])}) CROSS JOIN traits ON photo_id = words.rowid`;
}

/** Folding leaves only letters, digits and spaces, so nothing within the quotes is FTS5's syntax. */
const matching = (phrases: string[], fields: readonly Field[]) =>
  `{${fields.join(' ')}} : (${phrases.map((phrase) => `"${folded(phrase)}"`).join(' OR ')})`;
