import type { Metadata } from './metadata.ts';

export type CaptureTime = Required<Pick<Metadata, 'takenAt'>> & Pick<Metadata, 'subsecond'>;

const DATE = /^(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?))?)?/.source;
const TIME = /(?:[T ]+(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?)?/.source;
const ZONE = / ?(?:Z|([+-](?:0\d|1[0-4])):?([0-5]\d)?|[+-][\d:]+)?$/.source;
const WRITTEN_TIME = new RegExp(DATE + TIME + ZONE, 'i');
/** Of the oldest photograph. */
const FIRST_YEAR = 1826;
/** Of `2019-07-04T18:30:05`. */
const CLOCK_LENGTH = 19;

/**
 * Reads a date as EXIF or XMP writes it. Parts left out at the end take their lowest value. A `Z` is no offset: editors
 * add it to a local clock whose zone they do not know.
 */
export function captureTime(written: string | undefined): CaptureTime | undefined {
  const match = WRITTEN_TIME.exec(written?.trim() ?? '');
  if (!match) return undefined;
  const [, year, month = '1', day = '1', hour = '0', minute = '00', second = '00', fraction, zone, zoneMinute] = match;
  const two = (digits: string) => digits.padStart(2, '0');
  const clock = `${year}-${two(month)}-${two(day)}T${two(hour)}:${minute}:${second}`;
  if (Number(year) < FIRST_YEAR || !new Date(`${clock}Z`).toJSON()?.startsWith(clock)) return undefined;
  return {
    takenAt: zone ? `${clock}${zone}:${zoneMinute ?? '00'}` : clock,
    subsecond: fraction ? Number(`0.${fraction}`) : undefined,
  };
}

export const clockOf = (takenAt: string): string => takenAt.slice(0, CLOCK_LENGTH);

export const hasOffset = (takenAt: string): boolean => takenAt.length > CLOCK_LENGTH;

/** Whether a copy of a date shows the same clock, though perhaps without its seconds or its time of day. */
export const repeatsClock = (copy: string, original: string): boolean =>
  original.startsWith(clockOf(copy).replace(/(T00:00)?:00$/, ''));
