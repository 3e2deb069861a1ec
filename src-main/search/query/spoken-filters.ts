import { endOf, filterPart } from './condition.ts';
import type { Part, ReadingContext } from './reading.ts';
import { spokenDate } from './spoken-dates.ts';
import { spokenPlace } from './spoken-places.ts';
import { oneOf, type Run } from './word-run.ts';

/** A word of plain description, without the punctuation after it. */
export type Word = Pick<Part, 'typed' | 'start'> & { endsClause: boolean };

type Search = ReadingContext & Pick<Run, 'isSentence' | 'searchLength'> & { text: string };

/** How many words were read, and the filter that they make if they make one. */
interface Guess {
  count: number;
  part?: Part;
}

const LEAD =
  /^(not |except )?(taken |shot |photographed )?(?:(in|on|from|during|between|before|after|since|until|till) )?/i;
const LONGEST_RUN = 12;

/** After these, a date or a place is about a thing in the picture. */
const OF_A_THING = oneOf(
  'a an the his my our their its says say saying reads written printed dated marked built made founded born died',
);

/** Dates and places in ordinary words. `stretches` are the runs of description between a search's other parts. */
export function spokenFilters(text: string, stretches: Word[][], context: ReadingContext): Part[] {
  const { literal } = context;
  if (literal === true) return [];
  const all = stretches.flat();
  const hasVerb = all.some(({ typed }) => /^(is|are|was|were)$/i.test(typed));
  const isSentence = all.length > 3 && (hasVerb || text.trimEnd().endsWith('.'));
  const search = { ...context, text, isSentence, searchLength: all.length };
  const parts = stretches.flatMap((words) => guessesIn(words, search));
  return parts.filter(
    (part) => !(literal && literal.includes(part.typed)) && !parts.some((other) => clash(part, other)),
  );
}

function guessesIn(words: Word[], search: Search): Part[] {
  const parts: Part[] = [];
  let guess: Guess | undefined;
  for (let at = 0; at < words.length; at += guess?.count ?? 1) {
    guess = longestGuess(words, at, guess?.part, search);
    if (guess?.part) parts.push(guess.part);
  }
  return parts;
}

/** `adjoining` is the guess that ends at the word before. */
function longestGuess(words: Word[], at: number, adjoining: Part | undefined, search: Search): Guess | undefined {
  const { isSentence, searchLength } = search;
  const { start } = words[at]!;
  const startsClause = words[at - 1]?.endsClause ?? true;
  const previous = startsClause || adjoining ? undefined : words[at - 1]!.typed;
  // In `in Paris, Texas`, the one `in` serves both.
  const widensPlace =
    startsClause && adjoining?.kind === 'filter' && adjoining.filter.field === 'place' && !adjoining.negated;
  const read = (run: Run) => spokenDate(run, search) ?? spokenPlace(widensPlace ? { ...run, cue: 'in' } : run, search);

  for (let count = Math.min(LONGEST_RUN, words.length - at); count > 0; count--) {
    const last = words[at + count - 1]!;
    const typed = search.text.slice(start, endOf(last));
    const plain = typed.replace(/\s+/g, ' ');
    const [lead = '', not, taken, cue = ''] = LEAD.exec(plain) ?? [];
    const [next, afterNext = ''] = last.endsClause
      ? []
      : words.slice(at + count, at + count + 2).map((word) => word.typed);
    const run = {
      cue: cue.toLowerCase(),
      isExplicit: !!taken,
      text: plain.slice(lead.length),
      previous,
      next,
      isSentence,
      searchLength,
    };
    const condition = read(run);
    if (!condition) continue;
    // Every filter must hold at once, so `in May or June` cannot be had, and half of it would mislead.
    if (/^(and|or|&)$/i.test(next ?? '') && read({ ...run, text: afterNext, next: undefined }))
      return { count: count + 2 };
    if (OF_A_THING.test(previous ?? '')) return { count };
    return { count, part: filterPart(condition, { typed, start, negated: !!not, guessed: true }) };
  }
  return undefined;
}

/** No photo was taken both `in 2019` and `in 2020`. */
function clash(one: Part, other: Part): boolean {
  const [a, b] = [one, other].map((part) => (part.kind === 'filter' && !part.negated ? part.filter : undefined));
  if (a?.field === 'month' && b?.field === 'month') return !a.months.some((month) => b.months.includes(month));
  if (a?.field !== 'taken' || b?.field !== 'taken') return false;
  const precedes = (before?: string, from?: string) => !!before && !!from && before <= from;
  return precedes(a.before, b.from) || precedes(b.before, a.from);
}
