import type { Library } from '../library/library.ts';
import { copiesOf, type Photo, photosById } from '../library/photo-queries.ts';
import type { Mask } from '../library/selection.ts';
import type { Scored } from '../system/top-k.ts';
import { stacksOf } from './groups/stacks.ts';

export interface Result extends Photo {
  score: number;
  /** Why it matched, for a person: `Looks like it`, `Keyword “Anna”`. */
  why: string[];
  /** It is below the relevance cutoff. */
  weak: boolean;
  /** Its copies, and the other frames of its burst. */
  stack: Photo[];
}

export type Match = Scored & Pick<Result, 'why' | 'weak'>;

/** From pictures to their photos, in order. A RAW is left to its twin, unless the filters `allowed` it alone. */
export async function resultsOf(
  library: Library,
  matches: Match[],
  { stacks, allowed }: { stacks: boolean; allowed?: Mask },
) {
  const { catalogue } = library;
  const byId = new Map(matches.map((match) => [match.id, match]));
  const photosOf = (pictureId: number) =>
    copiesOf(catalogue, pictureId).flatMap(({ id, twinId }) => ((allowed ? allowed[id] : twinId === null) ? id : []));
  const groups = stacks ? await stacksOf(library, [...byId.keys()]) : matches.map(({ id }) => [id]);
  return groups.flatMap((pictureIds): Result[] => {
    const photos = photosById(catalogue, pictureIds.flatMap(photosOf));
    const { score, why, weak } = byId.get(pictureIds[0]!)!;
    return (stacks ? photos.slice(0, 1) : photos).map((photo) => ({
      ...photo,
      score,
      why,
      weak,
      stack: stacks ? photos.slice(1) : [],
    }));
  });
}
