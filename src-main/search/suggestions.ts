import { readTerms } from '../encoders/vocabulary.ts';
import type { Catalogue } from '../library/catalogue.ts';
import { recall, remember } from '../library/settings.ts';
import { folded } from '../library/words/tokens.ts';

const [MOST_REMEMBERED, MOST_SUGGESTED] = [50, 8];

export function rememberSearch(catalogue: Catalogue, text: string): void {
  remember(catalogue, 'history', [...new Set([text, ...recall(catalogue, 'history')])].slice(0, MOST_REMEMBERED));
}

/** Searches that begin as this one does: past ones first, then the library's keywords and places, then the vocabulary. */
export async function suggest(catalogue: Catalogue, typed: string) {
  const start = folded(typed);
  const sources = {
    history: recall(catalogue, 'history'),
    keyword: [] as string[],
    place: [] as string[],
    word: [] as string[],
  };
  if (start) {
    sources.keyword = catalogue.column`SELECT DISTINCT text FROM keywords`;
    sources.place = catalogue.column`SELECT name FROM places`;
    sources.word = (await readTerms()).filter((term) => term.includes(start)).sort((a, b) => a.length - b.length);
  }
  const seen = new Set([start]);
  return (Object.keys(sources) as (keyof typeof sources)[])
    .flatMap((kind) => sources[kind].map((text) => ({ kind, text, key: folded(text) })))
    .filter(({ key }) => ` ${key}`.includes(` ${start}`) && !seen.has(key) && seen.add(key))
    .slice(0, MOST_SUGGESTED)
    .map(({ kind, text }) => ({ kind, text }));
}
