import type { Condition } from './condition.ts';
import type { ReadingContext } from './reading.ts';
import { oneOf, type Run, standsAlone } from './word-run.ts';

/** Towns are called by words like these, but nobody who types one in small letters after `in` means the town. */
const EVERYDAY = oneOf(
  'orange white black brown green gray grey blue red pink purple yellow gold silver lavender olive ' +
    'snow sand surf ice water rain sun sunset sunrise spring summer winter forest field park garden lake river ocean ' +
    'beach bay mountain valley desert harbor harbour town city street church college paradise police front center ' +
    'centre middle line love uniform costume camouflage bloom flight motion action traffic jeans shorts boots ' +
    'bath reading nice split mobile sale bar',
);

const TAKES_THE =
  /^the (united |u[ks]a?$|netherlands|philippines|bahamas|maldives|seychelles|azores|czech|dominican|hague|gambia)/i;

export function spokenPlace(run: Run, { isPlace }: ReadingContext): Condition | undefined {
  if (!isSaidAsPlace(run)) return undefined;
  const name = [run.text, run.text.replace(/^the /i, '')].find((text) => text && isPlace(text));
  if (name === undefined) return undefined;
  const hasCapital = /^\p{Lu}(?!\p{Lu}{3})/u.test(name);
  const isEveryday = EVERYDAY.test(name) || (/^the /i.test(run.text) && !TAKES_THE.test(run.text));
  if (isEveryday && !hasCapital && !run.isExplicit) return undefined;
  return { filter: { field: 'place', text: name }, label: `Taken in ${name}` };
}

function isSaidAsPlace(run: Run): boolean {
  const { cue, previous, next = '' } = run;
  if (run.isExplicit) return cue === 'in';
  if (run.isSentence || (cue !== 'in' && cue !== 'from')) return false;
  return standsAlone(run) || /^\d{4}$/.test(next) || (cue === 'in' && previous === undefined);
}
