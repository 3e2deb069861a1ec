import { UserError } from '../../system/user-error.ts';
import { type Condition, filterPart } from './condition.ts';
import { isAbsentFilter, misspelt, ourNameFor } from './filter-names.ts';
import { type FilterKind, FILTERS } from './filter-values.ts';
import { quotedValueAt } from './quotes.ts';
import type { Part, ReadingContext } from './reading.ts';

/** A minus, a name, and a colon or the start of a comparison. */
const HEAD = /^([-−–]?)([a-z]+)(\s*[:：]\s*|\s*(?=[<>=≤≥]))/i;

/** As in `4 July 2019 to 6 August 2019`, with some to spare. */
const LONGEST_VALUE = 10;

const AS_WORDS = 'To search for these words, put them in quotation marks.';

/** The `name:value` that begins at `start`, if one does. What looks like one, and cannot be read, is refused. */
export function writtenFilterAt(text: string, start: number, context: ReadingContext): Part | undefined {
  const [head, minus, typedName = '', link = ''] = HEAD.exec(text.slice(start)) ?? [];
  if (!head) return refuseIfRunTogether(text.slice(start).split(/\s/, 1)[0]!);
  const [name, rest] = [typedName.toLowerCase(), text.slice(start + head.length)];
  const shown = head + rest.split(/\s/, 1)[0];
  const isSpaced = /\s/.test(link) || rest === '';
  const kind = FILTERS.get(name);
  // "A man with a camera: he smiles" is a sentence.
  if (isSpaced && /\b(an?|the|this|that|his|her|my|our|their)\s+(\w+\s+)?$/i.test(text.slice(0, start))) {
    if (!kind || kind.isText || !isValue(kind, rest, context)) return undefined;
  }
  if (!kind) return refuseIfMeantAsFilter({ name, rest, shown, isSpaced }, context);

  const fault = (cause = '') =>
    new UserError(`Cannot read the filter ${shown.trim()}. ${cause}Write it like ${kind.examples}.`);
  if (kind.isText && isSpaced && rest && !quotedValueAt(rest)) throw fault('It has a space beside its colon. ');
  let value;
  try {
    value = readValue(kind, rest, context);
  } catch (error) {
    throw error instanceof UserError ? fault(`${error.message} `) : error;
  }
  if (!value) throw fault();
  return filterPart(value, { typed: head + rest.slice(0, value.length), start, negated: minus !== '', guessed: false });
}

/** With no quotation marks, the value is the longest run of words that is one: `before:June 2020` is not about June. */
function readValue(
  kind: FilterKind,
  rest: string,
  context: ReadingContext,
): (Condition & { length: number }) | undefined {
  const quoted = quotedValueAt(rest);
  const words = [...rest.matchAll(/\S+/g).take(kind.isText ? 1 : LONGEST_VALUE)].reverse();
  const runs = words.map(({ index, 0: word }) => rest.slice(0, index + word.replace(/(?<!\.)[,;.]$/, '').length));
  for (const { text, length } of quoted ? [quoted] : runs.map((run) => ({ text: run, length: run.length }))) {
    const condition = kind.read(text, context);
    if (condition) return { ...condition, length };
  }
  return undefined;
}

function refuseIfRunTogether(word: string): undefined {
  const [filter, name = ''] = /(?<=[,;([+!])-?([a-z]+):\S+/i.exec(word) ?? [];
  if (!FILTERS.has(name.toLowerCase())) return undefined;
  throw new UserError(
    `Cannot read ${word}. Put spaces round ${filter?.replace(/[)\]]$/, '')}, and no brackets or other marks.`,
  );
}

function isValue(kind: FilterKind, rest: string, context: ReadingContext): boolean {
  try {
    return readValue(kind, rest, context) !== undefined;
  } catch {
    return true;
  }
}

function refuseIfMeantAsFilter(
  { name, rest, shown, isSpaced }: { name: string; rest: string; shown: string; isSpaced: boolean },
  context: ReadingContext,
): undefined {
  const isComparison = /:\s*[<>≤≥]=?\s*\d/.test(shown);
  const meant = FILTERS.get(ourNameFor(name) ?? (isAbsentFilter(name) ? '' : misspelt(name)) ?? '');
  // "plate: pasta" is a description, though one letter from a filter. "ratng: 4" is not.
  if (meant && (!isSpaced || (!meant.isText && isValue(meant, rest, context)))) {
    throw new UserError(`There is no filter called "${name}". Write it like ${meant.examples}. ${AS_WORDS}`);
  }
  if (
    isComparison ||
    (!isSpaced && isAbsentFilter(name) && /^\w+:/.test(shown.replace(/^\W/, '')) && !/^[\\/]/.test(rest))
  ) {
    throw new UserError(
      `There is no filter called "${name}". There are ${[...FILTERS.keys()].join(', ')}. ${AS_WORDS}`,
    );
  }
  return undefined;
}
