import type { Library } from '../library/library.ts';
import { byPicture, type Condition, type Mask, selectPhotos } from '../library/selection.ts';
import { spellingsOf } from '../library/words/spellings.ts';
import { folded } from '../library/words/tokens.ts';
import { photosSaying } from '../library/words/word-index.ts';
import type { Part, ReadingContext } from './query/reading.ts';
import { isStopWord } from './terms.ts';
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
export function conditionsOf(library: Library, parts: Part[]): Condition[] {
  return parts.flatMap((part): Condition | [] => {
    if (part.kind === 'filter')
      return { ...part, photoIds: part.guessed && !part.negated ? withYearWritten(library, part.typed) : [] };
    // Every photo is in a folder called Photos.
    if (part.kind === 'without' && isStopWord(part.text)) return [];
    const photoIds = photosSaying(
      library.catalogue,
      part.kind === 'phrase' ? [part.text] : spellingsOf(part.text),
      WRITTEN,
    );
    return photoIds.length > 0 ? { photoIds, negated: part.kind === 'without' } : [];
  });
}

/** A scan in `Christmas 1992` has no date, or that of the scanning. `in 1992` finds the first kind, and `1992` both. */
function withYearWritten({ catalogue, traits }: Library, typed: string): number[] {
  const [, preposition, year] = /^(in |from )?(\d{4})$/i.exec(typed) ?? [];
  if (!year) return [];
  if (!preposition) return photosSaying(catalogue, [year], WRITTEN);
  const { month } = traits.current();
  return photosSaying(catalogue, [year], ['caption', 'keyword', 'folder']).filter((id) => !month[id]);
}

/** The photos that meet the conditions, and their pictures. */
export function narrow(library: Library, conditions: Condition[]): Record<'photos' | 'pictures', Mask> {
  const photos = selectPhotos(library, conditions);
  const { picture } = library.traits.current();
  const pictures = byPicture(library);
  for (let id = 0; id < photos.length; id++) pictures[picture[id]!]! |= photos[id]!;
  return { photos, pictures };
}
