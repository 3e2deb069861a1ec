import type { Reading } from '../search/query/reading.ts';
import { program } from './program.ts';

/** Shows control characters as escapes, so that a file name or caption cannot drive the terminal or forge a line. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Prints one result: as a line of JSON, or as lines for a person. */
export function print(result: object, lines: string[]): void {
  for (const line of program.opts().json ? [JSON.stringify(result)] : lines) console.log(printable(line));
}

export const count = (value: number, noun: string): string =>
  `${value.toLocaleString('en')} ${noun}${value === 1 ? '' : 's'}`;

export const inBytes = (bytes: number) =>
  bytes < 1e6
    ? `${Math.ceil(bytes / 1e3)} kB`
    : `${(bytes / 1e6).toLocaleString('en', { maximumFractionDigits: 1 })} MB`;

export const describeReading = ({ words, parts }: Reading): string =>
  `Read as: ${[words && `“${words}”`, ...parts.map(({ label }) => label)].filter(Boolean).join(' · ')}`;

export const scored = (score: number, text: string): string => `${score.toFixed(3).padStart(6)}  ${text}`;

/** Says what failed in one line, and makes the command end as a failure. */
export function complain(message: string): void {
  console.error(`hashlight: ${printable(message)}`);
  process.exitCode = 1;
}
