import { loadVocabulary } from '../encoders/vocabulary.ts';
import type { LibrarySample } from '../hashing/library-pairs.ts';
import type { Random } from '../system/random.ts';
import type { Library } from './library.ts';

/** Training sees at most this many pictures, so that its time and memory do not grow with the library. */
export const SAMPLE_SIZE = 6_000;
const CAPTIONS_A_PICTURE = 5;

export async function sampleForTraining({ catalogue, embeddings }: Library, random: Random): Promise<LibrarySample> {
  const images = await embeddings.image.read(random.sample(embeddings.image.table.ids, SAMPLE_SIZE));
  const textsOf = Array.from(images.ids, (picture) => {
    const texts = catalogue.column<number>`
      SELECT DISTINCT text_id FROM photos JOIN captions ON photo_id = photos.id WHERE picture_id = ${picture} ORDER BY 1`;
    return random.sample(texts, CAPTIONS_A_PICTURE);
  });
  const captions = await embeddings.text.read(new Set(textsOf.flat()));
  const rowOfText = new Map(Array.from(captions.ids, (id, row) => [id, row]));
  return {
    images: images.embeddings,
    captions: captions.embeddings,
    captionsOf: textsOf.map((texts) => texts.flatMap((id) => rowOfText.get(id) ?? [])),
    vocabulary: (await loadVocabulary()).embeddings,
  };
}
