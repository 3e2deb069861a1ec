import type { Encoder } from '../encoders/encoder.ts';
import { type Calibration, phrased, readCalibration } from '../encoders/vocabulary.ts';
import type { Catalogue } from '../library/catalogue.ts';
import type { Query } from '../library/code-index.ts';
import type { Scoring } from '../library/embedding-store.ts';
import type { Library } from '../library/library.ts';
import { photosById } from '../library/photo-queries.ts';
import { unitLength } from '../system/matrix.ts';
import { PHOTO_GONE, UserError } from '../system/user-error.ts';
import type { Example } from './options.ts';
import { likenessScore, penaltyFor, SENTENCE_WORDS, type Standing, standingsOf, textScore } from './scores.ts';

/** Something that a photo should, or should not, look like. */
export interface Wish {
  embedding: Float32Array;
  /** For the shortlist, which must be longer if it `isVague`. */
  query: Query;
  isVague?: boolean;
  scoreOf: (cosine: number, picture: Standing) => number;
}

/** How far from disliked pictures the liked ones are pushed. */
const REPULSION = 0.25;
/** A picture this close to a disliked one is that picture. */
const THE_SAME = 0.99;

/** A few words are scored against words in general, so they pick their shortlist from this much further away from those. */
const EXAGGERATION = 1.2;

let calibration: Promise<Calibration> | undefined;

/** The model has learned from sentences, so a few words are put into one, and what the sentence adds is taken out again. */
export async function wishForText(encoder: Encoder, text: string): Promise<Wish> {
  const words = text.match(/[\p{L}\p{N}'’]+/gu)?.length ?? 0;
  const isShort = words < SENTENCE_WORDS;
  const { embedding: read, rarity } = await encoder.embedSearch(
    isShort ? phrased(text.replace(/[ .]+$/, '')) : text,
    text,
  );
  const scoreOf: Wish['scoreOf'] = (cosine, picture) => textScore(cosine, picture, { words, rarity });
  if (!isShort) return { embedding: read, scoreOf, query: { modality: 'text', embedding: read } };

  const { shift, centre } = await (calibration ??= readCalibration());
  const embedding = unitLength(read.map((value, at) => value - shift[at]!));
  const exaggerated = unitLength(embedding.map((value, at) => value + EXAGGERATION * (value - centre[at]!)));
  return { embedding, scoreOf, query: { modality: 'text', embedding: exaggerated }, isVague: true };
}

export function wishesForPictures(like: Float32Array[], unlike: Float32Array[]): Record<'wanted' | 'unwanted', Wish[]> {
  const wish = (embedding: Float32Array, scoreOf: Wish['scoreOf']): Wish => ({
    embedding,
    scoreOf,
    query: { modality: 'image', embedding },
  });
  if (like.length === 0) return { wanted: [], unwanted: unlike.map((embedding) => wish(embedding, likenessScore)) };
  const [liked, disliked] = [centreOf(like), centreOf(unlike.length > 0 ? unlike : like)];
  const pushed = unitLength(liked).map((value, index) => value + REPULSION * (liked[index]! - disliked[index]!));
  return {
    wanted: [wish(pushed, likenessScore)],
    unwanted: unlike.map((embedding) => wish(embedding, (cosine) => (cosine > THE_SAME ? 100 : -Infinity))),
  };
}

const centreOf = (vectors: Float32Array[]) =>
  vectors[0]!.map((_, index) => vectors.reduce((sum, vector) => sum + vector[index]!, 0) / vectors.length);

/**
 * The mean of a picture's scores on what is wanted, less its penalties. `adjust` has its say in between. With nothing
 * wanted, a picture is above the cutoff unless it is above it for something that is not.
 */
export function scoringOf(
  catalogue: Catalogue,
  wanted: Wish[],
  unwanted: Wish[],
  adjust: (id: number, score: number) => number,
): Scoring {
  const wishes = [...wanted, ...unwanted];
  return {
    vectors: wishes.map(({ embedding }) => embedding),
    scoresOf: (ids, cosines) =>
      standingsOf(catalogue, ids).map((picture, row) => {
        if (!picture) return -Infinity;
        let [score, penalty] = [wanted.length > 0 ? 0 : penaltyFor(0), 0];
        wishes.forEach(({ scoreOf }, index) => {
          const own = scoreOf(cosines[index]![row]!, picture);
          if (index < wanted.length) score += own / wanted.length;
          else penalty += penaltyFor(own);
        });
        return adjust(ids[row]!, score) - penalty;
      }),
  };
}

export async function embeddingOf({ catalogue, embeddings }: Library, example: Example): Promise<Float32Array> {
  if (typeof example !== 'number') return unitLength(Float32Array.from(example));
  const read = await embeddings.image.read(photosById(catalogue, [example]).map(({ pictureId }) => pictureId));
  if (read.ids.length === 0) throw new UserError(PHOTO_GONE);
  return read.embeddings.data;
}
