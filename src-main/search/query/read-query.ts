import { UserError } from '../../system/user-error.ts';
import { endOf } from './condition.ts';
import { hasWords, phraseAt, quotedLength, quotedValueAt, tidy } from './quotes.ts';
import type { Part, Reading, ReadingContext } from './reading.ts';
import { spokenFilters, type Word } from './spoken-filters.ts';
import { writtenFilterAt } from './written-filters.ts';

const CLOSING = /[,;:.!?]{1,3}$/;

const PHOTOS = '(photo(graph)?s|pictures|pics|images|shots)';

/** What is left of `my photos from 2019` describes nothing. */
const ANY_PHOTO = new RegExp(`^(all )?(my |the )?(${PHOTOS}|everything)$`, 'i');

/** `show me`, `pics of` and the end of `bedroom photos` say nothing of what is in them, unlike that of `taking photos`. */
const ASKING = new RegExp(`^(show|find) me |^(show |find )?(all )?(my |the )?${PHOTOS} (of|with) `, 'i');
const KIND = new RegExp(
  String.raw`(?<=^(\S+ ){0,2}\S+)(?<!\b(taking|takes?|for|of|with|and|framed|old|my|the|all|two|three|some)) ${PHOTOS}$`,
  'i',
);

/** A few words that end in `without grass` or `not Portugal`. */
const SPOKEN_EXCLUSION =
  /(?<=^(\S+ ){1,3})(but not|not|without) (?!in |at |on |from )(?:an? |the )?(\p{L}+(?: \p{L}+)?)$/iu;

/** Tells a search's description from its filters, exclusions and phrases. See docs/search-syntax.md. */
export function readQuery(text: string, context: ReadingContext): Reading {
  const written: Part[] = [];
  const stretches: Word[][] = [[]];
  const nextWord = /\S+/g;
  for (let match; (match = nextWord.exec(text));) {
    const { index: start, 0: word } = match;
    const part = writtenFilterAt(text, start, context) ?? exclusionAt(text, start, word) ?? phrasePartAt(text, start);
    const length = part?.typed.length ?? quotedLength(text.slice(start));
    if (part) written.push(part);
    if (length > 0) {
      stretches.push([]);
      nextWord.lastIndex = start + length;
    } else {
      const [typed, words] = [word.replace(CLOSING, ''), stretches.at(-1)!];
      if (typed) words.push({ typed, start, endsClause: typed !== word });
      else if (words.length > 0) words.at(-1)!.endsClause = true;
    }
  }
  const parts = [...written, ...spokenFilters(text, stretches, context)].sort((a, b) => a.start - b.start);
  refuseAlternatives(text, parts);
  if (parts.length === 0) parts.push(...spokenExclusion(text, context));
  const words = descriptionOf(text, parts).replace(ASKING, '').replace(ASKING, '');
  const isEmpty = ANY_PHOTO.test(words.replace(/^(show|find) /i, '')) && parts.some(({ kind }) => kind === 'filter');
  return { words: isEmpty ? '' : words.replace(KIND, ''), parts };
}

function refuseAlternatives(text: string, parts: Part[]) {
  const isWrittenFilter = (part?: Part) => part?.kind === 'filter' && !part.guessed;
  parts.forEach((part, index) => {
    const next = parts[index + 1];
    if (
      isWrittenFilter(part) &&
      isWrittenFilter(next) &&
      /^\s*(or|\|+)\s*$/i.test(text.slice(endOf(part), next!.start))
    )
      throw new UserError(
        'Every filter must hold. For either of two values, write them with a comma, as in camera:canon,nikon.',
      );
  });
}

function spokenExclusion(text: string, { literal }: ReadingContext): Part[] {
  const found = SPOKEN_EXCLUSION.exec(text.trimEnd());
  if (!found || literal === true || (literal && literal.includes(found[0]))) return [];
  return [{ kind: 'without', text: found[3]!, typed: found[0], start: found.index, label: `Without ${found[3]}` }];
}

/** A dash within a word, beside a space or before a number is no minus. Nor are two, as in `a dog -and a cat- asleep`. */
function exclusionAt(text: string, start: number, word: string): Part | undefined {
  if (start > 0 && /^[-−–](19|20)\d\d$/.test(word) && !/\d\s+$/.test(text.slice(0, start)))
    throw new UserError(`To leave out a year, write -date:${word.slice(1)}.`);
  if (!/^[-−–][\p{L}"“”„«'‘]/u.test(word) || /\p{L}[-–](\s|$)/u.test(text.slice(start))) return undefined;
  const bare = word.slice(1).replace(CLOSING, '');
  const value = quotedValueAt(text.slice(start + 1)) ?? { text: bare, length: bare.length };
  const typed = text.slice(start, start + 1 + value.length);
  if (!hasWords(value.text)) throw new UserError(`${typed} leaves nothing out. Write it like -grass or -"tall grass".`);
  return { kind: 'without', text: value.text, typed, start, label: `Without ${value.text}` };
}

function phrasePartAt(text: string, start: number): Part | undefined {
  const phrase = phraseAt(text.slice(start));
  const typed = text.slice(start, start + (phrase?.length ?? 0));
  return phrase && { kind: 'phrase', text: phrase.text, typed, start, label: `The phrase “${phrase.text}”` };
}

function descriptionOf(text: string, parts: Part[]): string {
  const cuts = parts.filter(({ kind }) => kind !== 'phrase');
  if (cuts.length === 0) return tidy(text);
  const pieces = [0, ...cuts.map(endOf)].map((from, index) => tidy(text.slice(from, cuts[index]?.start)));
  // The commas and the `and` that joined the parts go with them.
  const trimmed = pieces
    .map((piece) => piece.replace(/^[,;.!? ]+|[,; ]$/g, ''))
    .filter((piece) => hasWords(piece) && !/^(and|but)$/i.test(piece));
  return tidy(trimmed.join(' '));
}
