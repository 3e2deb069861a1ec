import { UserError } from '../../system/user-error.ts';
import { day, type Days, daysFrom, MONTHS, monthsFrom, partsOf, type Span, unitAgo, unitsUntil } from './calendar.ts';
import type { ReadingContext } from './reading.ts';

/** Months that come round each year: `count` of them, from `first` (1 to 12) on. */
interface Months {
  first: number;
  count: number;
}

export type Period = Days | Months;

/** A date that can be read in two ways. */
export class AmbiguousDate extends UserError {}

type Clock = Pick<ReadingContext, 'today' | 'southern'>;

/** By whole months, as weather services count them, in the north. */
const SEASONS = new Map(Object.entries({ spring: 3, summer: 6, autumn: 9, fall: 9, winter: 12 }));
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

const YEAR = '((?:18|19|20)\\d\\d)';
const MONTH = `(${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|sept)`;
const SEASON = `(${[...SEASONS.keys()].join('|')})`;
const MONTH_OR_SEASON = `${MONTH.slice(0, -1)}|${SEASON.slice(1)}`;
const SMALL = '(\\d\\d?)';
const COUNT = `(\\d\\d?|[1-9]\\d\\d(?= day)|an?|${NUMBERS.join('|')})`;
const UNIT = '(day|weekend|week|month|year)';
const GAP = '[-./ ]{0,2}';

const countOf = (word: string) =>
  /^an?$/.test(word) ? 1 : NUMBERS.includes(word) ? NUMBERS.indexOf(word) : Number(word);
const monthOf = (word: string) =>
  /\d/.test(word) ? Number(word) : MONTHS.findIndex((name) => name.toLowerCase().startsWith(word)) + 1;

function monthsOf(word: string, { southern }: Clock): Months {
  const season = SEASONS.get(word);
  return season ? { first: ((season + (southern ? 5 : 11)) % 12) + 1, count: 3 } : { first: monthOf(word), count: 1 };
}

function oneDay(year: string, month: string, date: string): Span {
  const wanted = [Number(year), monthOf(month), Number(date)] as const;
  if (partsOf(day(...wanted)).join() !== wanted.join()) throw new UserError('The calendar has no such date.');
  return daysFrom(day(...wanted), 1);
}

const oneMonth = (year: string, month: string) => monthsFrom(+year, partsOf(oneDay(year, month, '1').from)[1], 1);

function dayAndMonth(first: string, second: string, year: string): Span {
  if (+second > 12) return oneDay(year, first, second);
  if (+first > 12 || +first === +second || +first * +second === 0) return oneDay(year, second, first);
  const [one, other] = [`${+first} ${MONTHS[+second - 1]}`, `${+second} ${MONTHS[+first - 1]}`];
  throw new AmbiguousDate(
    `That date could be ${one} or ${other}. Name the month, or write ${day(+year, +second, +first)} for ${one}.`,
  );
}

/** A season that crosses New Year belongs to the year that has most of it. */
const inYear = ({ first, count }: Months, year: number) =>
  monthsFrom(first + count > 13 ? year - 1 : year, first, count);

/** `last May` is the latest that has ended, and `this May` the latest that has begun. */
function latest({ first, count }: Months, hasEnded: boolean, today: string): Span {
  const spans = [0, 1, 2].map((back) => monthsFrom(partsOf(today)[0] - back, first, count));
  return spans.find(({ from, before }) => (hasEnded ? before : from) <= today)!;
}

function refuse(cause: string): never {
  throw new UserError(cause);
}

type Groups = [string, string, string];
const form = (pattern: string, read: (groups: Groups, clock: Clock) => Span | Months | undefined) => ({
  pattern: new RegExp(`^(?:${pattern})$`, 'i'),
  read,
});

const FORMS = [
  form(YEAR, ([year]) => monthsFrom(+year, 1, 12)),
  form("((?:18|19|20)\\d0)['’]?s", ([year]) => monthsFrom(+year, 1, 120)),
  form(`${YEAR}[-./:]${SMALL}[-./:]${SMALL}`, (groups) => oneDay(...groups)),
  form(`${YEAR}(\\d\\d)(\\d\\d)`, (groups) => oneDay(...groups)),
  form(`${YEAR}${GAP}${MONTH}${GAP}${SMALL}`, (groups) => oneDay(...groups)),
  form(`${SMALL}${GAP}${MONTH}${GAP}${YEAR}`, ([date, month, year]) => oneDay(year, month, date)),
  form(`${MONTH}${GAP}${SMALL}[-./ ]${YEAR}`, ([month, date, year]) => oneDay(year, month, date)),
  form(`${SMALL}[-./] ?${SMALL}[-./] ?${YEAR}`, (groups) => dayAndMonth(...groups)),
  form(`${YEAR}[-./:]${SMALL}`, ([year, month]) => oneMonth(year, month)),
  form(`${SMALL}[-./]${YEAR}`, ([month, year]) => oneMonth(year, month)),
  form(`${MONTH_OR_SEASON}${GAP}${YEAR}`, ([name, year], clock) => inYear(monthsOf(name, clock), +year)),
  form(`${YEAR}${GAP}${MONTH}`, ([year, month]) => oneMonth(year, month)),
  form(`${SEASON} ${YEAR}[-/](\\d\\d|\\d{4})`, ([name, year, next], clock) => {
    const { first } = monthsOf(name, clock);
    return first === 12 && String(+year + 1).endsWith(next) ? monthsFrom(+year, first, 3) : undefined;
  }),
  form(MONTH_OR_SEASON, ([name], clock) => monthsOf(name, clock)),
  form('(today|now|yesterday)', ([word], { today }) => unitAgo('day', word === 'yesterday' ? 1 : 0, today)),
  form(`(this|last) (weekend|week|month|year)`, ([which, unit], { today }) =>
    unitAgo(unit, +(which === 'last'), today),
  ),
  form(`(this|last) ${MONTH_OR_SEASON}`, ([which, name], clock) =>
    latest(monthsOf(name, clock), which === 'last', clock.today),
  ),
  form(`${MONTH_OR_SEASON} (this|last) year`, ([name, which], clock) =>
    inYear(monthsOf(name, clock), partsOf(clock.today)[0] - +(which === 'last')),
  ),
  form(`${COUNT} ${UNIT}s? ago`, ([count, unit], { today }) => unitAgo(unit, countOf(count), today)),
  form(`(?:last|past) ${COUNT} (day|week|month|year)s?`, ([count, unit], { today }) =>
    unitsUntil(unit, countOf(count), today),
  ),
  form('past (week|month|year)', ([unit], { today }) => unitsUntil(unit, 1, today)),
  form(`${SMALL}[-./]${SMALL}[-./]\\d\\d|${SMALL}${GAP}${MONTH}[-./ ]\\d\\d`, () =>
    refuse('Write the year with four figures.'),
  ),
  form(`${SMALL}${GAP}${MONTH}|${MONTH}${GAP}${SMALL}`, () => refuse('That day needs its year, with four figures.')),
];

function readSingle(text: string, clock: Clock): Span | Months | undefined {
  for (const { pattern, read } of FORMS) {
    const match = pattern.exec(text);
    if (match) return read(match.slice(1) as Groups, clock);
  }
  return undefined;
}

function joined(start: Span | Months, end: Span | Months): Period | undefined {
  if ('first' in end) {
    return 'first' in start
      ? { first: start.first, count: ((end.first + end.count + 11 - start.first) % 12) + 1 }
      : undefined;
  }
  // In `June to August 2020`, the year is that of both.
  const { from } = 'first' in start ? latest(start, false, end.from) : start;
  return from < end.before ? { from, before: end.before } : refuse('Put the earlier date first.');
}

const plain = (text: string) =>
  text
    .toLowerCase()
    .replace(/^the last (?=week$|month$|year$)/, 'past ')
    .replace(/(?<=\d)(st|nd|rd|th)\b|(?<=^| )(the|of) |(?<=[a-z])\.(?= |$)/g, '')
    .replace(/[,\s]+/g, ' ')
    .replace(/[‐-―−]/g, '-')
    .trim();

/** A date, or a stretch from one to another. Undefined if the text as a whole is neither. */
export function readPeriod(written: string, clock: Clock): Period | undefined {
  const text = plain(written);
  const single = readSingle(text, clock);
  if (single) return single;
  const [, first, last, rest] = /^(\d\d?) ?(?:-|to) ?(\d\d?)( [a-z]+ \d{4})$/.exec(text) ?? [];
  if (rest) return readPeriod(`${first}${rest} to ${last}${rest}`, clock);
  for (const { index, 0: link } of text.matchAll(/ (?:to|until|till|through) | ?(?:\.{2,3}|…|-) ?/g)) {
    const [start, end] = [text.slice(0, index), text.slice(index + link.length)];
    const ends = [start, end].every((side) => FORMS.some(({ pattern }) => pattern.test(side)))
      ? [readSingle(start, clock), readSingle(end, clock)]
      : [];
    if (ends[0] && ends[1]) return joined(ends[0], ends[1]);
  }
  return undefined;
}
