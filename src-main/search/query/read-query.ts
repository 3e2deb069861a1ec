import { UserError } from '../../system/user-error.ts';
import { endOf } from './condition.ts';
import { hasWords, phraseAt, quotedLength, quotedValueAt, tidy } from './quotes.ts';
import type { Part, Reading, ReadingContext } from './reading.ts';
import { spokenFilters, type Word } from './spoken-filters.ts';
import { writtenFilterAt } from './written-filters.ts';

const CLOSING = /[,;:.!?]{1,3}$/;

/** What is left of `my photos from 2019` describes nothing. */
const ANY_PHOTO = /^(show( me)? |find )?(all )?(my |the )?(photo(graph)?s|pictures|pics|images|shots|everything)$/i;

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
  return { words: descriptionOf(text, parts), parts };
}

/** A dash within a word, beside a space or before a number is no minus. Nor are two, as in `a dog -and a cat- asleep`. */
function exclusionAt(text: string, start: number, word: string): Part | undefined {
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
  const words = tidy(trimmed.join(' '));
  return ANY_PHOTO.test(words) && cuts.some(({ kind }) => kind === 'filter') ? '' : words;
}
