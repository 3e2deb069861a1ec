import { UserError } from '../../system/user-error.ts';
import type { Condition } from './condition.ts';
import { dateFilter, type Relation } from './date-filter.ts';
import { AmbiguousDate, readPeriod } from './dates.ts';
import type { ReadingContext } from './reading.ts';
import { oneOf, type Run, standsAlone } from './word-run.ts';

const RELATIONS: Record<string, Relation> = {
  before: 'before',
  after: 'after',
  since: 'since',
  until: 'until',
  till: 'until',
};

const FIXES_THE_YEAR = /\d{4}|^(the )?(this|last|past|yesterday|today)\b| (ago|year)$/i;
const FULL_DATE = /^\d+[-./]\d+[-./]\d+$/;
const FIGURES = /^(the )?[\d\s\p{P}]+s?$/iu;

/** What has a number, which may happen to look like a year. */
const NUMBERED = oneOf(
  'number no nr # bib runner racer jersey shirt room route flight bus train car boat plate sign door model code page ' +
    'size iso img image photo pic scan dsc[fn]? pxl',
);

export function spokenDate(run: Run, context: ReadingContext): Condition | undefined {
  if (!isSaidAsDate(run)) return undefined;
  const { cue, text } = run;
  const since = cue === 'from' ? /^(.+) onwards?$/i.exec(text)?.[1] : undefined;
  try {
    const period = readPeriod(since ?? (cue === 'between' ? text.replace(/ and /i, ' to ') : text), context);
    if (!period) return undefined;
    const isToCome = 'from' in period && period.from! > context.today && cue !== 'before' && !/^this/i.test(text);
    return isToCome ? undefined : dateFilter(period, since ? 'since' : (RELATIONS[cue] ?? 'in'));
  } catch (error) {
    if (error instanceof AmbiguousDate) throw new UserError(`Cannot read ${text}. ${error.message}`);
    if (!(error instanceof UserError)) throw error;
    return undefined;
  }
}

/** Whether these words, if they can be a date at all, are meant as the time when the photo was taken. */
function isSaidAsDate(run: Run): boolean {
  const { cue, text, previous, isSentence } = run;
  const hasYear = /\d{4}/.test(text);
  if (run.isExplicit) return hasYear || standsAlone(run);
  if (isSentence && !(cue && hasYear)) return false;
  if (!FIXES_THE_YEAR.test(text)) {
    // A season with no year is a look, which the pictures themselves tell best. `In the march` is no month.
    const isLook = /\b(spring|summer|autumn|fall|winter|now|the)\b/i.test(text);
    return /^(in|from|during|between)$/.test(cue) && standsAlone(run) && !isLook;
  }
  // The `2017 march` may have been a protest.
  if (/^(the )?\d{4} [a-z]+$/i.test(text)) return cue !== '' && standsAlone(run);
  if (FIGURES.test(text) && !FULL_DATE.test(text)) return areFiguresADate(run);
  return hasYear || standsAlone(run) || (previous === undefined && !/^(yesterday|today)$/i.test(text));
}

function areFiguresADate(run: Run): boolean {
  const { cue, text, previous = '', next = '', searchLength } = run;
  if (cue) return standsAlone(run) || next.endsWith('ing') || (cue === 'in' && !previous);
  return (
    standsAlone(run) &&
    !/\d{5}/.test(text) &&
    (!previous || (searchLength <= 4 && !NUMBERED.test(previous) && !/\d/.test(previous)))
  );
}
