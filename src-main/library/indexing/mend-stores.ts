import { MODALITIES } from '../../hashing/modality.ts';
import type { Library } from '../library.ts';

/** A picture whose embedding or thumbnail is missing is read again. Its photos keep their ids. */
export function forgetUnfinishedPictures({ catalogue, embeddings }: Library): void {
  catalogue.transaction(() => {
    catalogue.run`DELETE FROM pictures WHERE id NOT IN (SELECT picture_id FROM thumbnails.jpegs)`;
    for (const id of catalogue.json<number[]>`SELECT json_group_array(id) FROM pictures`) {
      if (!embeddings.image.table.has(id)) catalogue.run`DELETE FROM pictures WHERE id = ${id}`;
    }
  });
}

/** Drops the pictures and texts that no photo has, from every store. */
export async function discardUnused({ catalogue, embeddings }: Library): Promise<void> {
  catalogue.transaction(() => {
    catalogue.run`DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM photos WHERE picture_id = pictures.id)`;
    catalogue.run`DELETE FROM texts WHERE NOT EXISTS (SELECT 1 FROM captions WHERE text_id = texts.id)`;
    catalogue.run`DELETE FROM thumbnails.jpegs WHERE picture_id NOT IN (SELECT id FROM pictures)`;
    catalogue.run`DELETE FROM places WHERE NOT EXISTS (SELECT 1 FROM words('place : "' || folded || '"'))`;
  });
  const inUse = {
    image: () => catalogue.json<number[]>`SELECT json_group_array(id) FROM pictures`,
    text: () => catalogue.json<number[]>`SELECT json_group_array(id) FROM texts`,
  };
  for (const modality of MODALITIES) {
    const { table } = embeddings[modality];
    const unused = new Set(table.ids).difference(new Set(inUse[modality]()));
    await table.keepOnly((id) => !unused.has(id));
    await table.tidy();
  }
  catalogue.emptyJournals();
}
