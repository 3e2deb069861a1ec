import { isAbsolute, resolve } from 'node:path';
import { FORMATS } from '../media/pictures/formats.ts';
import type { Catalogue } from './catalogue.ts';
import type { Filter } from './filter.ts';
import { boundsBelow } from './found-file.ts';
import type { Library } from './library.ts';
import type { Traits } from './photo-traits.ts';
import { folded } from './words/tokens.ts';
import { photosSaying } from './words/word-index.ts';

/** It is met by the photos that pass its filter, and by those on its list. */
export interface Condition {
  filter?: Filter;
  photoIds?: number[];
  negated?: boolean;
}

/** By id: 1 for what is in, and 0 for what is out. */
export type Mask = Uint8Array;

/** Of the aspect. A crop that is a few pixels off is still square. */
const SHAPES = {
  portrait: [0, 979],
  square: [980, 1_020],
  landscape: [1_021, Infinity],
  panorama: [2_000, Infinity],
} as const;

/** The photos that meet all the conditions. A RAW and its twin meet one together, and then the twin alone is in. */
export function selectPhotos(library: Library, conditions: Condition[]): Mask {
  const traits = library.traits.current();
  const { picture, twin } = traits;
  const selected = maskWhere(picture.length, (id) => picture[id] !== 0);
  for (const { filter, photoIds = [], negated } of conditions) {
    const met = filter ? meeting(library, traits, filter) : new Uint8Array(picture.length);
    for (const id of photoIds) met[id] = 1;
    if (filter?.field !== 'type') shareWithinPairs(met, twin);
    const flip = Number(Boolean(negated));
    for (let id = 0; id < selected.length; id++) selected[id]! &= met[id]! ^ flip;
  }
  for (let id = 0; id < selected.length; id++) if (selected[twin[id]!]) selected[id] = 0;
  return selected;
}

export function idsIn(mask: Mask): number[] {
  const ids: number[] = [];
  for (let id = 0; id < mask.length; id++) if (mask[id]) ids.push(id);
  return ids;
}

export function newestFirst({ traits }: Library, photoIds: number[]): number[] {
  const { moment } = traits.current();
  return photoIds.sort((a, b) => moment[b]! - moment[a]! || b - a);
}

function shareWithinPairs(met: Mask, twin: Int32Array) {
  for (let id = 0; id < met.length; id++) if (twin[id] && met[id]) met[twin[id]!] = 1;
  for (let id = 0; id < met.length; id++) if (twin[id]) met[id] = met[twin[id]!]!;
}

function meeting({ catalogue }: Library, traits: Traits, filter: Filter): Mask {
  const { moment, dated, format, aspect } = traits;
  const size = moment.length;
  switch (filter.field) {
    case 'rating':
      return between(traits.rating, filter.least, filter.most);
    case 'iso':
      return between(traits.iso, Math.max(1, filter.least ?? 1), filter.most);
    case 'orientation':
      return between(aspect, ...SHAPES[filter.shape]);
    case 'type': {
      const wanted = FORMATS.map((name) => filter.formats.includes(name));
      return maskWhere(size, (id) => wanted[format[id]!]!);
    }
    case 'taken': {
      const [from, before] = [
        filter.from ? Date.parse(filter.from) : -Infinity,
        filter.before ? Date.parse(filter.before) : Infinity,
      ];
      return maskWhere(size, (id) => dated[id] === 1 && moment[id]! >= from && moment[id]! < before);
    }
    case 'month': {
      const date = new Date();
      return maskWhere(
        size,
        (id) => dated[id] === 1 && (date.setTime(moment[id]!), filter.months.includes(date.getUTCMonth() + 1)),
      );
    }
    default:
      return maskOf(size, photosNamed(catalogue, filter));
  }
}

/** `canon,nikon` means either. A camera's or lens's words may stand apart, as `canon 40d` in `Canon EOS 40D`. */
function photosNamed(catalogue: Catalogue, { field, text }: Extract<Filter, { text: string }>): number[] {
  if (field === 'folder' && isAbsolute(text)) {
    const [after, before] = boundsBelow(resolve(text));
    return catalogue.json`SELECT json_group_array(id) FROM photos WHERE path > ${after} AND path < ${before}`;
  }
  return text.split(/,(?=\S)/).flatMap((value) => {
    const phrases = field === 'camera' || field === 'lens' ? value.split(/\s+/).filter(folded) : [value];
    const [first = [], ...others] = phrases.map((phrase) => photosSaying(catalogue, [phrase], [field]));
    return others.length > 0 ? [...others.reduce((all, ids) => all.intersection(new Set(ids)), new Set(first))] : first;
  });
}

const between = (column: ArrayLike<number>, least = -Infinity, most = Infinity) =>
  maskWhere(column.length, (id) => column[id]! >= least && column[id]! <= most);

function maskWhere(size: number, test: (id: number) => boolean): Mask {
  const mask = new Uint8Array(size);
  for (let id = 0; id < size; id++) if (test(id)) mask[id] = 1;
  return mask;
}

function maskOf(size: number, ids: number[]): Mask {
  const mask = new Uint8Array(size);
  for (const id of ids) mask[id] = 1;
  return mask;
}
