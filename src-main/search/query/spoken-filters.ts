import { UserError } from '../../system/user-error.ts';
import { type Condition, endOf, filterPart } from './condition.ts';
import { dateFilter, type Relation } from './date-filter.ts';
import { AmbiguousDate, readPeriod } from './dates.ts';
import type { Part, ReadingContext } from './reading.ts';

/** A word of plain description, without the punctuation after it. */
export type Word = Pick<Part, 'typed' | 'start'> & { endsClause: boolean };

/** Some words in a row, and what stands round them. */
interface Run {
  /** What leads in, in small letters: `in`, `taken before`, or nothing. */
  cue: string;
  text: string;
  previous?: string;
  /** Empty at the end of a clause. */
  following: string[];
  /** The search is a whole sentence, which says what a picture shows sooner than when or where it was taken. */
  isSentence: boolean;
}

const oneOf = (words: string) => new RegExp(`^(${words.replaceAll(' ', '|')})$`, 'i');

const CUE =
  /^(?:(not|except) )?((?:(?:taken|shot|photographed) )?(?:(?:in|on|from|during|between|before|after|since|until|till) )?)/i;
const RELATIONS: Record<string, Relation> = {
  before: 'before',
  after: 'after',
  since: 'since',
  until: 'until',
  till: 'until',
};
const LONGEST_RUN = 12;

/** After these, something new begins. After any other word, `in May` may be the start of `in May costumes`. */
const JOINS = oneOf(
  'in on at from with without by near during before after since until and but when while taken not except last this yesterday',
);
/** After these, a date or a place is about a thing in the picture. */
const OF_A_THING = oneOf(
  'a an the his her my our their its number says say saying reads reading written printed dated marked built made founded born died',
);
const FIXES_THE_YEAR = /\d{4}|^(the )?(this|last|past|yesterday|today)\b| (ago|year)$/i;
/** Towns are called all of these, but nobody who types them in small letters after `in` means the town. */
const EVERYDAY = oneOf(
  'orange white black brown green gray grey blue red gold silver lavender olive bath reading nice split mobile sale bar ' +
    'snow sand surf ice water rain sun sunset sunrise spring summer winter forest field park garden lake river ocean ' +
    'beach bay mountain valley desert harbor harbour town city street church college paradise police front center centre ' +
    'middle line love uniform costume camouflage bloom flight motion action traffic jeans shorts boots',
);
const TAKES_THE =
  /^(united |u[ks]a?$|netherlands|philippines|bahamas|maldives|seychelles|azores|czech|dominican|hague|gambia)/i;

/** Dates and places in ordinary words. `stretches` are the runs of description between a search's other parts. */
export function spokenFilters(text: string, stretches: Word[][], context: ReadingContext): Part[] {
  const { literal } = context;
  if (literal === true) return [];
  const all = stretches.flat();
  const isSentence =
    all.length > 3 && (/\.\s*$/.test(text) || all.some(({ typed }) => /^(is|are|was|were)$/i.test(typed)));
  const parts: Part[] = [];
  for (const words of stretches) {
    for (let at = 0; at < words.length; at++) {
      // In `in Paris, Texas`, the one `in` serves both.
      const last = parts.at(-1);
      const continues =
        last?.kind === 'filter' &&
        last.filter.field === 'place' &&
        !last.negated &&
        /^,\s*$/.test(text.slice(endOf(last), words[at]!.start));
      const guess = longestGuess(text, words, at, { ...context, isSentence, continues });
      if (!guess) continue;
      if (guess.part && !(literal && literal.includes(guess.part.typed))) parts.push(guess.part);
      at += guess.count - 1;
    }
  }
  return parts;
}

function longestGuess(
  text: string,
  words: Word[],
  at: number,
  context: ReadingContext & { isSentence: boolean; continues: boolean },
): { part?: Part; count: number } | undefined {
  const { start } = words[at]!;
  const previous = words[at - 1]?.endsClause ? undefined : words[at - 1]?.typed;
  for (let count = Math.min(LONGEST_RUN, words.length - at); count > 0; count--) {
    const last = words[at + count - 1]!;
    const typed = text.slice(start, endOf(last));
    const plain = typed.replace(/\s+/g, ' ');
    const [lead = '', not, cue = ''] = CUE.exec(plain) ?? [];
    const following = last.endsClause ? [] : words.slice(at + count, at + count + 2).map((word) => word.typed);
    const run = {
      cue: cue.trim().toLowerCase(),
      text: plain.slice(lead.length),
      previous,
      following,
      isSentence: context.isSentence,
    };
    const condition = spokenDate(run, context) ?? spokenPlace(context.continues ? { ...run, cue: 'in' } : run, context);
    if (!condition) continue;
    // Every filter must hold at once, so `in May or June` cannot be had, and half of it would mislead.
    const [link = '', next = ''] = following;
    const other = { ...run, text: next, following: [] };
    if (/^(and|or|&)$/i.test(link) && (spokenDate(other, context) ?? spokenPlace(other, context)))
      return { count: count + 2 };
    if (OF_A_THING.test(previous ?? '')) return { count };
    return { count, part: filterPart(condition, { typed, start, negated: not !== undefined, guessed: true }) };
  }
  return undefined;
}

const standsAlone = ({ following: [next] }: Run) => next === undefined || JOINS.test(next) || /^(or|&)$/i.test(next);

function spokenDate(run: Run, context: ReadingContext): Condition | undefined {
  if (!isSaidAsDate(run)) return undefined;
  const cue = run.cue.split(' ').at(-1)!;
  const [, opened] = cue === 'from' ? (/^(.+) on(?:wards?)$/i.exec(run.text) ?? []) : [];
  try {
    const period = readPeriod(opened ?? (cue === 'between' ? run.text.replace(/ and /i, ' to ') : run.text), context);
    // No photo is from the future.
    if (!period || ('from' in period && period.from! > context.today && cue !== 'before' && !/this/i.test(run.text)))
      return undefined;
    return dateFilter(period, opened ? 'since' : (RELATIONS[cue] ?? 'in'));
  } catch (error) {
    if (error instanceof AmbiguousDate) throw new UserError(`Cannot read ${run.text}. ${error.message}`);
    if (!(error instanceof UserError)) throw error;
    return undefined;
  }
}

/** Whether these words, if they can be a date at all, are meant as the day on which the photo was taken. */
function isSaidAsDate(run: Run): boolean {
  const { cue, text, previous, isSentence } = run;
  if (/^(taken|shot|photographed)/.test(cue)) return /\d{4}/.test(text) || standsAlone(run);
  // A season with no year is a look, which the pictures themselves tell best.
  if (!FIXES_THE_YEAR.test(text)) {
    return (
      /^(in|from|during|between)$/.test(cue) &&
      !isSentence &&
      standsAlone(run) &&
      !/\b(spring|summer|autumn|fall|winter|now|the)\b/i.test(text)
    );
  }
  if (isSentence && (!cue || !/\d{4}/.test(text))) return false;
  // The `2017 march` may have been a protest.
  if (/^(the )?\d{4} [a-z]+$/i.test(text)) return cue !== '' && standsAlone(run);
  // Figures alone may be a runner's number, a price or a telephone's.
  if (/^(the )?[\d\s\p{P}]+s?$/iu.test(text) && !/^\d+[-./]\d+[-./]\d+$/.test(text)) {
    return cue
      ? standsAlone(run) || (previous === undefined && cue === 'in')
      : previous === undefined && standsAlone(run) && !/^\d{8}$/.test(text);
  }
  return /\d{4}/.test(text) || standsAlone(run) || (previous === undefined && !/^(yesterday|today)$/i.test(text));
}

function spokenPlace(run: Run, { isPlace }: ReadingContext): Condition | undefined {
  const isExplicit = /^(taken|shot|photographed) in$/.test(run.cue);
  if (!isExplicit && (run.isSentence || !/^(in|from)$/.test(run.cue))) return undefined;
  if (!standsAlone(run) && run.previous !== undefined && !/^\d{4}$/.test(run.following[0]!)) return undefined;
  const name = [run.text, run.text.replace(/^the /i, '')].find((text) => text && isPlace(text));
  if (name === undefined) return undefined;
  const isProper = /^\p{Lu}/u.test(name) && (name !== name.toUpperCase() || name.length <= 3);
  const isCommon =
    EVERYDAY.test(name) || (/^(an?|the) /i.test(run.text) && !TAKES_THE.test(name.replace(/^the /i, '')));
  return isProper || isExplicit || !isCommon
    ? { filter: { field: 'place', text: name }, label: `Taken in ${name}` }
    : undefined;
}
