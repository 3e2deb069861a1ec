export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

export const numeral = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${numeral(count)} ${count === 1 ? one : many}`;

export function byteSize(bytes: number): string {
  if (bytes < 999_500) return `${Math.ceil(bytes / 1e3)} KB`;
  const [amount, unit] = bytes < 999.5e6 ? [bytes / 1e6, 'MB'] : [bytes / 1e9, 'GB'];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}

// A camera's clock is shown as it stood, so it is read as UTC and written as UTC.
const MONTH = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short', timeZone: 'UTC' });
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeZone: 'UTC' });

/** From `2019-07`. */
export const monthName = (month: string): string => MONTH.format(new Date(month));

/** From ISO 8601, which may end after the year, the month or the day. */
export function momentName(takenAt: string): string {
  if (takenAt.includes('T')) return MOMENT.format(new Date(`${takenAt.slice(0, 16)}Z`));
  return takenAt.length === 10 ? DAY.format(new Date(takenAt)) : takenAt.length === 7 ? monthName(takenAt) : takenAt;
}
