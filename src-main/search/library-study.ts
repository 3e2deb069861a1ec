import type { Encoder } from '../encoders/encoder.ts';
import { compared, hexOf, TOP } from '../lab/case-study.ts';
import type { Method } from '../lab/plan.ts';
import type { Photo } from '../library/photo-queries.ts';
import { UserError } from '../system/user-error.ts';
import type { Describer } from './describer.ts';
import { type Example, type RankOptions, searchSchema } from './options.ts';
import type { Stores } from './ranking.ts';
import type { Searcher } from './searcher.ts';
import { embeddingOf } from './wishes.ts';

export interface StudyRequest {
  /** A run may have the baselines' codes too. */
  method: Method;
  bits: number;
  rank: 'hash' | 'exact';
  query: { text: string } | { picture: Example };
}

/** One ranking of a case study, from the library or from an evaluation run. Codes are in hexadecimal. */
export interface Study {
  /** The query's. */
  code: string;
  hits: {
    /** The same in both rankings. In a run, it is the pair's number. */
    id: number;
    code: string;
    distance: number;
    /** A caption, or a run's words for a pair. */
    text?: string;
    /** Only in the library. */
    photo?: Photo;
    /** Whether it shares a label with the query, where that has any. */
    relevant?: boolean;
  }[];
}

type Parts = Stores & { searcher: Searcher; describer: Describer };

/** What `search` and `describe` give under this rank, with the codes. */
export async function studyLibrary(parts: Parts, encoder: Encoder, request: StudyRequest): Promise<Study> {
  const { library, hashers } = parts;
  const { method, bits, rank, query } = request;
  const hasher = hashers.list().find((trained) => trained.method === method && trained.bits === bits);
  if (!hasher) throw new UserError(`This library has no ${bits}-bit codes by ${method} yet.`);
  const options = { method: hasher.method, bits, rank, top: TOP };

  const [embedding, found] = await Promise.all(
    'text' in query
      ? [encoder.embedText(query.text), photosFor(parts, query.text, options)]
      : [embeddingOf(library, query.picture), captionsFor(parts, query.picture, options)],
  );
  const [modality, among] = 'text' in query ? (['text', 'image'] as const) : (['image', 'text'] as const);
  const items = found.map(({ item }) => item);
  const { code, byId } = await hashers.indexOf(hasher).codesOf({ modality, embedding }, among, items);
  return {
    code: hexOf(code),
    hits: found.flatMap(({ item, ...hit }) => (byId.has(item) ? { ...hit, ...compared(byId.get(item)!, code) } : [])),
  };
}

/** `item` is what has the code: the picture that a photo shows, or a caption's text. */
type Found = Pick<Study['hits'][number], 'id' | 'text' | 'photo'> & { item: number };

async function photosFor({ searcher }: Parts, text: string, options: RankOptions): Promise<Found[]> {
  const request = searchSchema.parse({ ...options, text, all: true, literal: true, stacks: false });
  const { results } = await searcher.findPhotos(request);
  return results.map((photo) => ({ id: photo.id, item: photo.pictureId, photo }));
}

async function captionsFor({ describer, library }: Parts, picture: Example, options: RankOptions) {
  const { captions } = await describer.describe(picture, options);
  return captions.map(({ text, photo }): Found => {
    const id = library.catalogue.value<number>`SELECT id FROM texts WHERE text = ${text}`!;
    return { id, item: id, text, photo };
  });
}
