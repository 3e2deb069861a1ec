import type { Library } from '../library/library.ts';
import { type Condition, type Mask, selectPhotos } from '../library/selection.ts';
import { folded } from '../library/words/tokens.ts';
import { photosSaying } from '../library/words/word-index.ts';
import type { Part, ReadingContext } from './query/reading.ts';
import { WRITTEN } from './word-matches.ts';

export function contextOf({ catalogue, traits }: Library, literal: ReadingContext['literal']): ReadingContext {
  const now = new Date();
  return {
    today: new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10),
    get southern() {
      return traits.current().hemisphere.reduce((sum, side) => sum + side, 0) < 0;
    },
    isPlace: (name) => catalogue.get`SELECT 1 FROM places WHERE folded = ${folded(name)}` !== undefined,
    literal,
  };
}

/** What a search's parts demand. A phrase that no photo has may be words on a sign, and is left to what photos show. */
export function conditionsOf({ catalogue }: Library, parts: Part[]): Condition[] {
  return parts.flatMap((part): Condition | [] => {
    if (part.kind === 'filter') return part;
    const photoIds = photosSaying(catalogue, [part.text], WRITTEN);
    return photoIds.length > 0 ? { photoIds, negated: part.kind === 'without' } : [];
  });
}

/** The photos that meet the conditions, and their pictures. */
export function narrow(library: Library, conditions: Condition[]): Record<'photos' | 'pictures', Mask> {
  const photos = selectPhotos(library, conditions);
  const { picture } = library.traits.current();
  const pictures = new Uint8Array((library.catalogue.value<number>`SELECT max(id) FROM pictures` ?? 0) + 1);
  for (let id = 0; id < photos.length; id++) if (photos[id]) pictures[picture[id]!] = 1;
  return { photos, pictures };
}
