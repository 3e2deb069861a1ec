import { MODALITIES, type Modality } from '../../hashing/modality.ts';
import type { Catalogue } from '../catalogue.ts';
import type { Library } from '../library.ts';
import { recall, remember } from '../settings.ts';

/**
 * Brings the stores in line with the catalogue after a crash or a loss. A picture whose embedding or thumbnail is missing
 * is read again, and its photos keep their ids. Unless `thorough`, the rows are compared only if there is a sign of trouble.
 */
export async function mendStores(library: Library, thorough = false): Promise<void> {
  if (!thorough && seemWhole(library)) return;
  const { catalogue, embeddings } = library;
  catalogue.transaction(() => {
    catalogue.run`DELETE FROM pictures WHERE id NOT IN (SELECT picture_id FROM thumbnails.jpegs)`;
    for (const id of idsOf(catalogue, 'image'))
      if (!embeddings.image.table.has(id)) catalogue.run`DELETE FROM pictures WHERE id = ${id}`;
    catalogue.run`DELETE FROM thumbnails.jpegs WHERE picture_id NOT IN (SELECT id FROM pictures)`;
  });
  for (const modality of MODALITIES) {
    const listed = new Set(idsOf(catalogue, modality));
    await embeddings[modality].table.keepOnly((id) => listed.has(id));
  }
}

const idsOf = (catalogue: Catalogue, modality: Modality) =>
  modality === 'image'
    ? catalogue.json<number[]>`SELECT json_group_array(id) FROM pictures`
    : catalogue.json<number[]>`SELECT json_group_array(id) FROM texts`;

/** Ids only grow. So a store that was lost, or that stopped behind the catalogue or ahead of it, differs at its end. */
function seemWhole({ catalogue, embeddings: { image, text } }: Library): boolean {
  const { pictures, texts, last, lastThumbnail } = catalogue.get<Record<string, number | null>>`
    SELECT (SELECT count(*) FROM pictures) AS pictures, (SELECT count(*) FROM texts) AS texts,
      (SELECT max(id) FROM pictures) AS last, (SELECT max(picture_id) FROM thumbnails.jpegs) AS lastThumbnail`!;
  return (
    last === lastThumbnail &&
    (!last || image.table.has(last)) &&
    image.table.ids.length === pictures &&
    text.table.ids.length <= texts!
  );
}

/**
 * Drops the pictures and texts that no photo has, from every store. They stay listed as loose until all is done. Their
 * embeddings' bytes go when their table is next compacted, or with `purge`, now.
 */
export async function discardUnused({ catalogue, embeddings }: Library, { purge = false } = {}): Promise<void> {
  const dropped = catalogue.transaction(() => {
    catalogue.run`
      DELETE FROM pictures WHERE id IN loose_pictures AND NOT EXISTS (SELECT 1 FROM photos WHERE picture_id = pictures.id)`;
    catalogue.run`
      DELETE FROM texts WHERE id IN loose_texts AND NOT EXISTS (SELECT 1 FROM captions WHERE text_id = texts.id)`;
    dropUnnamedPlaces(catalogue);
    catalogue.run`DELETE FROM loose_pictures WHERE EXISTS (SELECT 1 FROM pictures WHERE id = loose_pictures.id)`;
    catalogue.run`DELETE FROM loose_texts WHERE EXISTS (SELECT 1 FROM texts WHERE id = loose_texts.id)`;
    catalogue.run`DELETE FROM thumbnails.jpegs WHERE picture_id IN loose_pictures`;
    return {
      image: catalogue.value<string>`SELECT json_group_array(id) FROM loose_pictures`!,
      text: catalogue.value<string>`SELECT json_group_array(id) FROM loose_texts`!,
    };
  });
  for (const modality of MODALITIES) {
    const [{ table }, unused] = [embeddings[modality], new Set(JSON.parse(dropped[modality]) as number[])];
    if (unused.size > 0) await table.keepOnly((id) => !unused.has(id));
    await (purge && unused.size > 0 ? table.purge() : table.tidy());
  }
  catalogue.run`DELETE FROM loose_pictures WHERE id IN (SELECT value FROM json_each(${dropped.image}))`;
  catalogue.run`DELETE FROM loose_texts WHERE id IN (SELECT value FROM json_each(${dropped.text}))`;
  catalogue.emptyJournals();
}

function dropUnnamedPlaces(catalogue: Catalogue) {
  if (!recall(catalogue, 'placesInDoubt')) return;
  catalogue.run`DELETE FROM places WHERE NOT EXISTS (SELECT 1 FROM words('place : "' || folded || '"'))`;
  remember(catalogue, 'placesInDoubt', false);
}
