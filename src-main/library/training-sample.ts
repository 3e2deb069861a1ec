import type { Photos } from '../hashing/library-pairs.ts';
import { Random } from '../system/random.ts';
import type { Library } from './library.ts';

/** Training sees at most this many pictures and captions, so that its time and memory do not grow with the library. */
export const SAMPLE_SIZE = 6_000;
const [MOST_CAPTIONS, CAPTIONS_A_PICTURE] = [18_000, 5];

/** A smaller library needs all its photos for training, and is searched without a shortlist anyway. */
const HOLD_OUT_FROM = 300;
const MOST_HELD_OUT = 400;

/** Fixed by id, so that codes trained since the library reached that size have not seen them either. */
const isHeldOut = (id: number) => new Random(id).uniform() < 1 / 16;

export async function sampleForTraining(
  library: Library,
  random: Random,
): Promise<Record<'training' | 'heldOut', Photos>> {
  const { ids } = library.embeddings.image.table;
  const holdsOut = ids.length >= HOLD_OUT_FROM;
  const training = random.sample(
    ids.filter((id) => !(holdsOut && isHeldOut(id))),
    SAMPLE_SIZE,
  );
  const heldOut = random.sample(
    ids.filter((id) => holdsOut && isHeldOut(id)),
    MOST_HELD_OUT,
  );
  return { training: await readPhotos(library, training, random), heldOut: await readPhotos(library, heldOut, random) };
}

async function readPhotos({ catalogue, embeddings }: Library, pictures: number[], random: Random): Promise<Photos> {
  const images = await embeddings.image.read(pictures);
  const each = Math.min(CAPTIONS_A_PICTURE, Math.floor(MOST_CAPTIONS / pictures.length));
  const textsOf = Array.from(images.ids, (picture) => {
    const texts = catalogue.column<number>`
      SELECT DISTINCT text_id FROM photos JOIN captions ON photo_id = photos.id WHERE picture_id = ${picture} ORDER BY 1`;
    return random.sample(texts, each);
  });
  const captions = await embeddings.text.read(new Set(textsOf.flat()));
  const rowOfText = new Map(Array.from(captions.ids, (id, row) => [id, row]));
  return {
    images: images.embeddings,
    captions: captions.embeddings,
    captionsOf: textsOf.map((texts) => texts.flatMap((id) => rowOfText.get(id) ?? [])),
  };
}
