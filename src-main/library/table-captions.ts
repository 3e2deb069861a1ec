import { dirname, posix } from 'node:path';
import { captionRows } from '../media/captions/caption-table.ts';
import type { CaptionRow } from '../media/captions/caption-text.ts';
import type { Found } from './photo-names.ts';

export interface Captions {
  captions: { photoId: number; text: string }[];
  /** About rows that could not be given to a photo. */
  warning: string | null;
  /** It has no rows, so no photo that is added could change this. */
  isUnrelated?: boolean;
}

/** Rows that share a fate. Only the first is kept, since a table may have millions. */
interface Tally {
  first: CaptionRow;
  count: number;
}

/** The rows whose photos lie so many folders up from the table. */
interface Reach {
  captions: Captions['captions'];
  found?: Tally;
  ambiguous?: Tally;
}

const counted = (tally: Tally | undefined, first: CaptionRow): Tally => ({
  first: tally?.first ?? first,
  count: (tally?.count ?? 0) + 1,
});

/**
 * Gives a table's rows to photos. `folders` are the table's own and those above it. Bare file names all mean photos in
 * the nearest of these where any of them is found: else the row of a deleted photo would go to one from another trip
 * that has the same number. A name with a folder in it may lie anywhere.
 */
export async function tableCaptions(
  path: string,
  folders: string[],
  find: (folder: string, name: string) => Found,
): Promise<Captions> {
  const reaches = folders.map((): Reach => ({ captions: [] }));
  const anywhere: Reach = { captions: [] };
  let unmatched: Tally | undefined;
  let last: { name: string; reach?: Reach; found: Found } | undefined;

  function locate(name: string) {
    const written = name.replaceAll('\\', '/');
    const wanted = /^\.\.?\//.test(written) ? posix.join(dirname(path).replaceAll('\\', '/'), written) : name;
    for (const [level, folder] of folders.entries()) {
      const found = find(folder, wanted);
      if (found.length > 0) return { name, found, reach: written.includes('/') ? anywhere : reaches[level] };
    }
    return { name, found: [] };
  }

  for await (const row of captionRows(path)) {
    if (last?.name !== row.name) last = locate(row.name);
    const { reach, found } = last;
    if (!reach) unmatched = counted(unmatched, row);
    else if (found === 'ambiguous') reach.ambiguous = counted(reach.ambiguous, row);
    else {
      reach.found = counted(reach.found, row);
      for (const photoId of found) reach.captions.push({ photoId, text: row.caption });
    }
  }

  if (!last) return { captions: [], warning: null, isUnrelated: true };
  const [nearest, ...farther] = reaches.filter(({ found, ambiguous }) => found ?? ambiguous);
  if (!nearest && !anywhere.found && unmatched?.first.guessed) return { captions: [], warning: null };
  const warnings = [
    ...report([unmatched], 'no photo that was indexed'),
    ...report([nearest?.ambiguous, anywhere.ambiguous], 'photos in more than one folder (write the folder too)'),
    ...report(
      farther.flatMap(({ found, ambiguous }) => [found, ambiguous]),
      'no photo near the others (if one in another folder is meant, write the folder too)',
    ),
  ];
  const captions = nearest?.captions ?? [];
  for (const caption of anywhere.captions) captions.push(caption);
  return { captions, warning: warnings.join(' ') || null };
}

function report(tallies: (Tally | undefined)[], problem: string): string[] {
  const first = tallies.find(Boolean)?.first;
  if (!first) return [];
  const count = tallies.reduce((sum, tally) => sum + (tally?.count ?? 0), 0);
  const example = `"${first.name.slice(0, 200)}" ${first.place.startsWith('line') ? 'on' : 'in'} ${first.place}`;
  return [
    count === 1
      ? `1 caption names ${problem}, ${example}.`
      : `${count.toLocaleString('en')} captions name ${problem}, first ${example}.`,
  ];
}
