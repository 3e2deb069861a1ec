import type { Filter } from '../../library/filter.ts';
import { type Format, FORMATS, RAW_FORMATS } from '../../media/pictures/formats.ts';
import { UserError } from '../../system/user-error.ts';
import type { Condition } from './condition.ts';
import { dateFilter, type Relation } from './date-filter.ts';
import { readPeriod } from './dates.ts';
import { hasWords } from './quotes.ts';
import type { ReadingContext } from './reading.ts';

export interface FilterKind {
  /** Undefined if the value is not of this kind. Throws if it is, but cannot be meant. */
  read: (value: string, context: ReadingContext) => Condition | undefined;
  examples: string;
  /** Any word is a value, so only quotation marks or a space can tell where it ends. */
  isText?: boolean;
}

const text = (field: Extract<Filter, { text: string }>['field'], label: string, examples: string): FilterKind => ({
  read: (value) =>
    hasWords(value) && !/^[<>=!:]|[,;]-?[a-z]+:/i.test(value)
      ? { filter: { field, text: value }, label: `${label} ${value}` }
      : undefined,
  examples,
  isText: true,
});

const plainSigns = (value: string) =>
  value
    .toLowerCase()
    .replace(/≥|=>/, '>=')
    .replace(/≤|=</, '<=')
    .replace(/(?<=[<>=]) /, '');

function readBounds(value: string): { least?: number; most?: number } | undefined {
  const plain = plainSigns(value)
    .replace(/[*★]+/g, (stars) => String(stars.length))
    .replace(/(?<=\d),(?=\d{3}\b)| ?stars?$/g, '')
    .replace(/^(\d+)(\+|\.\.| or more)$/, '>=$1')
    .replace(/^(?:\.\.(\d+)|(\d+) or less)$/, '<=$1$2');
  const [, least, most] = /^(\d{1,7}) ?(?:[-–—]|\.\.|to) ?(\d{1,7})$/.exec(plain) ?? [];
  if (least && most) return { least: +least, most: +most };
  const [, sign = '', figures] = /^(?:=|([<>]=?))?(\d{1,7})$/.exec(plain) ?? [];
  if (!figures) return undefined;
  const n = Number(figures);
  return (
    { '>=': { least: n }, '>': { least: n + 1 }, '<=': { most: n }, '<': { most: n - 1 } }[sign] ?? {
      least: n,
      most: n,
    }
  );
}

const number = (field: 'rating' | 'iso', label: string, highest: number, examples: string): FilterKind => ({
  read(value) {
    if (field === 'rating' && /^(rejected|-1)$/i.test(value)) return { filter: { field, most: -1 }, label: 'Rejected' };
    const bounds = readBounds(value);
    if (!bounds) return undefined;
    const { least, most } = bounds;
    if ([least, most].some((end = 0) => end < 0 || end > highest))
      throw new UserError(`No photo has such ${field === 'iso' ? 'an ISO' : 'a rating'}.`);
    if ((least ?? 0) > (most ?? highest)) throw new UserError('Put the smaller number first.');
    const amount =
      most === undefined
        ? `${least} or more`
        : least === undefined
          ? `${most} or less`
          : [...new Set([least, most])].join(' to ');
    return { filter: { field, ...bounds }, label: `${label} ${amount}` };
  },
  examples,
});

const TYPES = new Map<string, readonly Format[]>([
  ...FORMATS.map((format) => [format, [format]] as const),
  ...Object.entries({ raw: RAW_FORMATS, jpg: ['jpeg'], tif: ['tiff'], heif: ['heic'], hif: ['heic'] } as const),
]);

function readType(value: string): Condition | undefined {
  const names = value
    .toLowerCase()
    .split(/[,|/] ?| or /)
    .map((name) => name.replace(/^\./, ''));
  if (!names.every((name) => TYPES.has(name))) return undefined;
  const formats = [...new Set(names.flatMap((name) => TYPES.get(name)!))];
  return {
    filter: { field: 'type', formats },
    label: `A file of type ${names.map((name) => name.toUpperCase()).join(' or ')}`,
  };
}

const SHAPES = { landscape: 'horizontal', portrait: 'vertical', square: 'square', panorama: 'panoramic' } as const;

function readShape(value: string): Condition | undefined {
  const shapes = Object.keys(SHAPES) as (keyof typeof SHAPES)[];
  const shape = shapes.find((name) => [name, SHAPES[name] as string].includes(value.toLowerCase()));
  return shape && { filter: { field: 'orientation', shape }, label: `In ${shape} format` };
}

const SIGNS: Record<string, Relation> = { '<': 'before', '>': 'after', '>=': 'since', '<=': 'until', '=': 'in' };

const date = (relation: Relation, examples: string): FilterKind => ({
  read(value, context) {
    const signed = plainSigns(value)
      .replace(/^\.\.(.+)/, '<=$1')
      .replace(/(.+)\.\.$/, '>=$1');
    const sign = relation === 'in' ? (/^([<>]=?|=)/.exec(signed)?.[0] ?? '') : '';
    const period = readPeriod(signed.slice(sign.length), context);
    return period && dateFilter(period, SIGNS[sign] ?? relation);
  },
  examples,
});

export const FILTERS = new Map<string, FilterKind>(
  Object.entries({
    camera: text('camera', 'Taken with', 'camera:canon or camera:"EOS R5"'),
    lens: text('lens', 'With the lens', 'lens:50mm or lens:"RF 24-70mm"'),
    folder: text('folder', 'In the folder', 'folder:holidays or folder:"New York"'),
    keyword: text('keyword', 'With the keyword', 'keyword:family or keyword:"first steps"'),
    place: text('place', 'Taken in', 'place:Lisbon or place:"New York"'),
    rating: number('rating', 'Rated', 5, 'rating:5, rating:>=4 or rating:1-3, from 0 to 5'),
    iso: number('iso', 'At ISO', Infinity, 'iso:100, iso:>=3200 or iso:100-400'),
    type: { read: readType, examples: `type:raw, or one of ${FORMATS.filter((name) => name !== 'raw').join(', ')}` },
    orientation: { read: readShape, examples: 'orientation:landscape, portrait, square or panorama' },
    date: date('in', 'date:2019, date:2019-07-04, date:"June 2020" or date:2018..2020'),
    before: date('before', 'before:2019, before:2019-07-04 or before:"June 2020"'),
    after: date('after', 'after:2019, after:2019-07-04 or after:"June 2020"'),
  }),
);
