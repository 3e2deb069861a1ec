import { z } from 'zod';
import { LIMITS } from '../../system/limits.ts';
import { UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';
import { pairOf } from '../photo-queries.ts';
import { dropUnkept, keep } from './kept-photos.ts';

const textsOf = (kind: string) =>
  z
    .string()
    .trim()
    .normalize()
    .min(1, `A ${kind} cannot be empty.`)
    .refine((text) => Buffer.byteLength(text) <= LIMITS.captionBytes, `A ${kind} can be at most 64 KB.`)
    .array()
    .default([]);

export const ownWordsSchema = z.object({ captions: textsOf('caption'), keywords: textsOf('keyword') });

/** Captions and keywords that the user typed or accepted. They are in the library alone, until written to a sidecar. */
export type OwnWords = z.infer<typeof ownWordsSchema>;

const entriesOf = ({ captions, keywords }: OwnWords) => [
  ...captions.map((text) => ({ kind: 'caption', text })),
  ...keywords.map((text) => ({ kind: 'keyword', text })),
];

export function ownWordsOf(catalogue: Catalogue, photoIds: number[]): OwnWords {
  const rows = catalogue.all<{ kind: string; text: string }>`
    SELECT kind, text FROM kept_photos JOIN own_words ON kept_id = id 
    WHERE photo_id IN (SELECT value FROM json_each(${JSON.stringify(photoIds)})) ORDER BY own_words.rowid`;
  const ofKind = (wanted: string) => [...new Set(rows.filter(({ kind }) => kind === wanted).map(({ text }) => text))];
  return { captions: ofKind('caption'), keywords: ofKind('keyword') };
}

export function addOwnWords(catalogue: Catalogue, keptId: number, words: OwnWords): void {
  for (const { kind, text } of entriesOf(words))
    catalogue.run`INSERT INTO own_words VALUES (${keptId}, ${kind}, ${text}) ON CONFLICT DO NOTHING`;
}

export function changeOwnWords(catalogue: Catalogue, photoIds: number[], change: Record<'add' | 'remove', OwnWords>) {
  catalogue.transaction(() => {
    const both = JSON.stringify(photoIds.flatMap((id) => pairOf(catalogue, id)));
    for (const { kind, text } of entriesOf(change.remove)) {
      const removed = catalogue.all`
        DELETE FROM own_words WHERE kind = ${kind} AND text = ${text}
          AND kept_id IN (SELECT id FROM kept_photos WHERE photo_id IN (SELECT value FROM json_each(${both}))) RETURNING 1`;
      if (removed.length === 0)
        throw new UserError(
          `"${text.slice(0, 60)}" is not a ${kind} that you added here. One from a file is changed in that file.`,
        );
    }
    for (const photoId of photoIds) addOwnWords(catalogue, keep(catalogue, photoId), change.add);
    dropUnkept(catalogue);
  });
}

export const photosWithOwnWords = (catalogue: Catalogue): number[] =>
  catalogue.column`SELECT DISTINCT photo_id FROM kept_photos JOIN own_words ON kept_id = id WHERE photo_id NOTNULL`;
