import { comparableText, oneLine } from './written-text.ts';

/** The first of each set of items that share a key. */
export const withoutRepeats = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
  [...Map.groupBy(items, keyOf).values()].map((same) => same[0]!);

/** Each keyword once, whatever its letter case. One that is known with its hierarchy is not kept bare as well. */
export function uniteKeywords(written: string[][]): string[][] | undefined {
  const paths = written.map((path) => path.flatMap((level) => oneLine(level) ?? [])).filter((path) => path.length);
  const distinct = withoutRepeats(paths, (path) => path.join('\n').toLowerCase());
  const united = [...Map.groupBy(distinct, (path) => comparableText(path.at(-1)!)).values()].flatMap((same) =>
    same.length > 1 ? same.filter((path) => path.length > 1) : same,
  );
  return united.length ? united : undefined;
}
