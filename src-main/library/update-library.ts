import type { Encoder } from '../encoders/encoder.ts';
import type { Task } from '../system/progress.ts';
import { scanLibrary } from './folders.ts';
import type { Library } from './library.ts';
import { embedCaptions, updateCaptions } from './update-captions.ts';
import { updatePhotos } from './update-photos.ts';

/** Brings the library up to date with its folders. If it is stopped at any point, the next run goes on from there. */
export async function updateLibrary(library: Library, encoder: Encoder, task: Task): Promise<void> {
  const { catalogue } = library;
  forgetUnfinishedPictures(library);
  const { scan, remember } = await scanLibrary(catalogue, task);
  await updatePhotos(library, encoder, scan, task);
  remember();
  await updateCaptions(catalogue, scan, task);
  await discardUnused(library);
  await embedCaptions(library, encoder, task);
}

/** A picture whose embedding or thumbnail is missing is read again. Its photos keep their ids. */
function forgetUnfinishedPictures({ catalogue, embeddings }: Library) {
  catalogue.transaction(() => {
    catalogue.run`DELETE FROM pictures WHERE id NOT IN (SELECT picture_id FROM thumbnails.jpegs)`;
    for (const id of catalogue.column<number>`SELECT id FROM pictures`) {
      if (!embeddings.image.table.has(id)) catalogue.run`DELETE FROM pictures WHERE id = ${id}`;
    }
  });
}

async function discardUnused({ catalogue, embeddings }: Library) {
  catalogue.transaction(() => {
    catalogue.run`DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM photos WHERE picture_id = pictures.id)`;
    catalogue.run`DELETE FROM texts WHERE NOT EXISTS (SELECT 1 FROM captions WHERE text_id = texts.id)`;
    catalogue.run`DELETE FROM thumbnails.jpegs WHERE picture_id NOT IN (SELECT id FROM pictures)`;
  });
  const pictures = new Set(catalogue.column<number>`SELECT id FROM pictures`);
  await embeddings.image.table.keepOnly((id) => pictures.has(id));
  const texts = new Set(catalogue.column<number>`SELECT id FROM texts`);
  await embeddings.text.table.keepOnly((id) => texts.has(id));
}
