import type { Status } from '../server/client.ts';

/** Shows control characters as escapes, so that a file name or caption cannot drive the terminal or forge a line. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Prints one result: as a line of JSON, or as lines for a person. */
export function print(json: boolean | undefined, result: object, lines: string[]): void {
  for (const line of json ? [JSON.stringify(result)] : lines) console.log(printable(line));
}

export const scored = (score: number, text: string): string => `${score.toFixed(3).padStart(6)}  ${text}`;

export function printStatus(json: boolean | undefined, status: Status): void {
  const { library, folders, photos, offline, captions, hashing, skipped, warnings } = status;
  const count = (value: number) => value.toLocaleString('en');
  const notes = (title: string, list: Status['skipped']) =>
    list.length === 0
      ? []
      : ['', `${title} (${count(list.length)})`, ...list.map(({ path, reason }) => `  ${path}: ${reason}`)];
  print(json, { photos, captions, offline, skipped, warnings, hashing, folders, library }, [
    `Library   ${library}`,
    ...folders.map((folder) => `Folder    ${folder}`),
    `Photos    ${count(photos)}${offline > 0 ? ` (${count(offline)} offline)` : ''}`,
    `Captions  ${count(captions)}`,
    `Codes     ${hashing.bits > 0 ? `${hashing.method}, ${hashing.bits} bits` : 'not trained yet'}`,
    ...notes('Skipped', skipped),
    ...notes('Warnings', warnings),
  ]);
}
