import { FILTERS } from './filter-values.ts';

/** What other programs call our filters. */
const OTHER_NAMES = {
  camera: 'cam make model body',
  folder: 'dir directory path album',
  keyword: 'tag tags kw label subject',
  place: 'location loc city town country region state where near',
  rating: 'rate rated star stars',
  type: 'ext extension filetype format kind',
  orientation: 'aspect shape',
  date: 'year month day taken time when on from to',
  before: 'until',
  after: 'since',
};

/** Filters that other programs have, and Hashlight has not. */
const ABSENT =
  'aperture f fstop focal shutter exposure flash size width height colour color person people face caption title ' +
  'description name file filename flag is has in not sort';

const among = (names: string, name: string) => names.split(' ').includes(name);

/** Whether so many letters added, dropped, changed or swapped turn one word into the other. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (a && a[0] === b[0]) return isWithin(slips, a.slice(1), b.slice(1));
  const isSwap = a[0] === b[1] && a[1] === b[0];
  const cuts = [[1, 0], [0, 1], [1, 1], ...(isSwap ? [[2, 2]] : [])];
  return slips > 0 && cuts.some(([left, right]) => isWithin(slips - 1, a.slice(left), b.slice(right)));
}

/** The filter of which a name is a misspelling. */
export const misspelt = (name: string): string | undefined =>
  FILTERS.keys().find((known) => isWithin(known.length > 5 && name[0] === known[0] ? 2 : 1, name, known));

export const ourNameFor = (name: string): string | undefined =>
  Object.entries(OTHER_NAMES).find(([, names]) => among(names, name))?.[0];

export const isAbsentFilter = (name: string): boolean => among(ABSENT, name);
