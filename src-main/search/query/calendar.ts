/** Days on the calendar, as `2019-07-04`. `from` is included, `before` is not, and either end may be open. */
export interface Days {
  from?: string;
  before?: string;
}

export type Span = Required<Days>;

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** A month or a day past the end runs on into the next year or month. */
export const day = (year: number, month: number, date = 1): string =>
  new Date(Date.UTC(year, month - 1, date)).toISOString().slice(0, 10);

export const partsOf = (date: string) => date.split('-').map(Number) as [year: number, month: number, date: number];

function addDays(start: string, days: number): string {
  const [year, month, date] = partsOf(start);
  return day(year, month, date + days);
}

export const daysFrom = (from: string, count: number): Span => ({ from, before: addDays(from, count) });

export const monthsFrom = (year: number, month: number, count: number): Span => ({
  from: day(year, month),
  before: day(year, month + count),
});

/** The day, week, weekend, month or year that lies `back` of them before today's. Weeks begin on Monday. */
export function unitAgo(unit: string, back: number, today: string): Span {
  const [year, month] = partsOf(today);
  const monday = addDays(today, -((new Date(today).getUTCDay() + 6) % 7) - 7 * back);
  if (unit === 'year') return monthsFrom(year - back, 1, 12);
  if (unit === 'month') return monthsFrom(year, month - back, 1);
  if (unit === 'weekend') return daysFrom(addDays(monday, 5), 2);
  return unit === 'week' ? daysFrom(monday, 7) : daysFrom(addDays(today, -back), 1);
}

/** So many days, weeks, months or years, ending with today. */
export function unitsUntil(unit: string, count: number, today: string): Span {
  const [year, month, date] = partsOf(today);
  const months = count * ({ year: 12, month: 1 }[unit] ?? 0);
  const days = count * ({ week: 7, day: 1 }[unit] ?? 0);
  const lastDate = partsOf(day(year, month - months + 1, 0))[2];
  return { from: day(year, month - months, Math.min(date, lastDate) - days + 1), before: addDays(today, 1) };
}

/** `in 2019`, `from June 2019 to August 2019`, `before 4 July 2019`. */
export function describeDays({ from, before }: Days): string {
  const ends = [from, before].filter((end) => end !== undefined);
  const precision = ['-01-01', '-01', ''].findIndex((ending) => ends.every((end) => end.endsWith(ending))) + 1;
  const name = (end: string) => {
    const [year, month, date] = partsOf(end);
    return [date, MONTHS[month - 1], year].slice(-precision).join(' ');
  };
  const within = precision === 3 ? 'on' : 'in';
  if (!from) return `before ${name(before!)}`;
  if (!before) return `${within} ${name(from)} or later`;
  const [first, last] = [name(from), name(addDays(before, -1))];
  return first === last ? `${within} ${first}` : `from ${first} to ${last}`;
}
