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

/** `isByWords` says that it would not have matched for what it shows. */
type Match = Scored & Pick<Result, 'why' | 'weak'> & { isByWords?: boolean };

interface Options {
  stacks: boolean;
  /** By photo: those that pass the filters. With none, a RAW is left to its twin. */
  allowed?: Mask;
  /** Of one copy of a picture: how many of the search's words it has. */
  merit?: (photoId: number) => number;
}

/** From pictures to their photos, in order. */
export async function resultsOf(library: Library, matches: Match[], { stacks, allowed, merit = () => 0 }: Options) {
  const { catalogue } = library;
  const byId = new Map(matches.map((match) => [match.id, match]));

  function photosOf(pictureId: number) {
    const copies = copiesOf(catalogue, pictureId);
    const ids = copies.filter(({ id, twinId }) => (allowed ? allowed[id] : twinId === null)).map(({ id }) => id);
    if (ids.length < 2) return ids;
    const merits = new Map<number, number>();
    for (const { id, twinId } of copies)
      for (const each of [id, twinId ?? id]) merits.set(each, Math.max(merits.get(each) ?? 0, merit(id)));
    ids.sort((a, b) => merits.get(b)! - merits.get(a)!);
    return !stacks && byId.get(pictureId)!.isByWords ? ids.filter((id) => merits.get(id) === merits.get(ids[0]!)) : ids;
  }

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
