import { isAbsolute, resolve } from 'node:path';
import { FORMATS } from '../media/pictures/formats.ts';
import { TopK } from '../system/top-k.ts';
import type { Catalogue } from './catalogue.ts';
import type { Filter } from './filter.ts';
import { boundsBelow } from './found-file.ts';
import type { Library } from './library.ts';
import type { Traits } from './trait-pages.ts';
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
  const raws = idsIn(twin);
  const selected = between(picture, 1);
  for (const { filter, photoIds = [], negated } of conditions) {
    const met = filter ? meeting(library, traits, filter) : new Uint8Array(picture.length);
    for (const id of photoIds) met[id] = 1;
    if (filter?.field !== 'type') {
      for (const raw of raws) met[twin[raw]!]! |= met[raw]!;
      for (const raw of raws) met[raw] = met[twin[raw]!]!;
    }
    keepWhere(selected, met, negated);
  }
  for (const raw of raws) if (selected[twin[raw]!]) selected[raw] = 0;
  return selected;
}

/** A byte for each picture, by id. */
export const byPicture = ({ catalogue }: Library): Uint8Array =>
  new Uint8Array((catalogue.value<number>`SELECT max(id) FROM pictures` ?? 0) + 1);

/** Where a column is not zero. */
export function idsIn(column: Mask | Int32Array): number[] {
  const ids: number[] = [];
  for (let id = 0; id < column.length; id++) if (column[id]) ids.push(id);
  return ids;
}

/** The selected photos, or just the `count` newest of them. Of two from one moment, the one indexed later comes first. */
export function newestFirst({ traits }: Library, selected: Mask, count?: number): number[] {
  const { moment } = traits.current();
  if (count === undefined) return idsIn(selected).sort((a, b) => moment[b]! - moment[a]! || b - a);
  const newest = new TopK(count);
  for (let id = selected.length - 1; id > 0; id--) if (selected[id]) newest.offer(-id, moment[id]!);
  return newest.best().map(({ id }) => -id);
}

function meeting({ catalogue }: Library, traits: Traits, filter: Filter): Mask {
  const { moment, month, format, aspect } = traits;
  switch (filter.field) {
    case 'rating':
      return between(traits.rating, filter.least, filter.most);
    case 'iso':
      return between(traits.iso, Math.max(1, filter.least ?? 1), filter.most);
    case 'orientation':
      return between(aspect, ...SHAPES[filter.shape]);
    case 'type':
      return among(
        format,
        filter.formats.map((name) => FORMATS.indexOf(name)),
      );
    case 'taken': {
      const from = filter.from ? Date.parse(filter.from) : -Infinity;
      const before = filter.before ? Date.parse(filter.before) : Infinity;
      return keepWhere(between(moment, from, before - 1), between(month, 1));
    }
    case 'month':
      return among(month, filter.months);
    default:
      return maskOf(moment.length, photosNamed(catalogue, filter));
  }
}

/** `canon,nikon` means either. A camera's or lens's words may stand apart, as `canon 40d` in `Canon EOS 40D`. */
function photosNamed(catalogue: Catalogue, { field, text }: Extract<Filter, { text: string }>): number[] {
  if (field === 'folder' && isAbsolute(text)) {
    const [after, before] = boundsBelow(resolve(text));
    return catalogue.json`SELECT json_group_array(id) FROM photos WHERE path > ${after} AND path < ${before}`;
  }
  const lists = text.split(/,(?=\S)/).map((value) => {
    const phrases = field === 'camera' || field === 'lens' ? value.split(/\s+/).filter(folded) : [value];
    return phrases.length > 0 ? photosSaying(catalogue, phrases, [field], true) : [];
  });
  return lists.reduce((all, ids) => all.concat(ids));
}

// These run over every photo, so they neither branch nor call.

function between(column: Traits[keyof Traits], least = -Infinity, most = Infinity): Mask {
  const mask = new Uint8Array(column.length);
  for (let id = 0; id < mask.length; id++) mask[id] = +(column[id]! >= least) & +(column[id]! <= most);
  return mask;
}

function among(column: Uint8Array, values: number[]): Mask {
  const [wanted, mask] = [maskOf(256, values), new Uint8Array(column.length)];
  for (let id = 0; id < mask.length; id++) mask[id] = wanted[column[id]!]!;
  return mask;
}

/** Four ids at a time, since the columns' length is a whole number of pages. */
function keepWhere(mask: Mask, other: Mask, isOut = false): Mask {
  const [own, theirs, flip] = [new Int32Array(mask.buffer), new Int32Array(other.buffer), isOut ? 0x01010101 : 0];
  for (let at = 0; at < own.length; at++) own[at]! &= theirs[at]! ^ flip;
  return mask;
}

export function maskOf(size: number, ids: number[]): Mask {
  const mask = new Uint8Array(size);
  for (let at = 0; at < ids.length; at++) mask[ids[at]!] = 1;
  return mask;
}
