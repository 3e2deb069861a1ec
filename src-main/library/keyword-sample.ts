import type { Matrix } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';
import { UserError } from '../system/user-error.ts';
import type { Library } from './library.ts';
import { SAMPLE_SIZE } from './training-sample.ts';
import { folded } from './words/tokens.ts';

/** A keyword is learnt only from this many pictures. Training needs so many such keywords, on so many pictures in all. */
const FEWEST = { examples: 5, keywords: 2, pictures: 50 };
const MOST_KEYWORDS = 256;

export interface KeywordSample {
  /** The commonest first, each in its commonest spelling. */
  keywords: string[];
  /** Of pictures, row by row. */
  ids: Int32Array;
  embeddings: Matrix;
  /** Positions in `keywords`. */
  keywordsOf: number[][];
}

/** Pictures with the keywords that can be learnt. It refuses a library with too few, and says how many it needs. */
export async function sampleKeywords({ catalogue, embeddings }: Library, random: Random): Promise<KeywordSample> {
  const spellings = catalogue.all<{ text: string; pictures: string }>`
    SELECT text, json_group_array(DISTINCT picture_id) AS pictures FROM keywords JOIN photos ON photos.id = photo_id
    GROUP BY text ORDER BY count(*) DESC, text`;
  const learnable = [...Map.groupBy(spellings, ({ text }) => folded(text)).values()]
    .map((same) => ({
      text: same[0]!.text,
      pictures: new Set(same.flatMap(({ pictures }) => JSON.parse(pictures) as number[])),
    }))
    .filter(({ pictures }) => pictures.size >= FEWEST.examples)
    .sort((a, b) => b.pictures.size - a.pictures.size)
    .slice(0, MOST_KEYWORDS);
  const keyworded = embeddings.image.table.ids.filter((id) => learnable.some(({ pictures }) => pictures.has(id)));
  if (learnable.length < FEWEST.keywords || keyworded.length < FEWEST.pictures) {
    throw new UserError(
      `To learn your keywords, Hashlight needs ${FEWEST.keywords} that are each on ${FEWEST.examples} photos or more, ` +
        `and ${FEWEST.pictures} photos that have one of them. This library has ${learnable.length} and ${keyworded.length}. Nothing was changed.`,
    );
  }
  const sample = await embeddings.image.read(random.sample(keyworded, SAMPLE_SIZE));
  return {
    ...sample,
    keywords: learnable.map(({ text }) => text),
    keywordsOf: Array.from(sample.ids, (id) =>
      learnable.flatMap(({ pictures }, keyword) => (pictures.has(id) ? keyword : [])),
    ),
  };
}
