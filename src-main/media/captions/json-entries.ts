import { JSONParser } from '@streamparser/json';
import { UserError } from '../../system/user-error.ts';
import { namesAPicture } from './caption-columns.ts';
import { type Candidate, decodedText, filledLines, LONGEST_ROW } from './caption-text.ts';

export interface JsonEntry {
  value: unknown;
  /** The key of the value, or of the list that it is in: COCO's `images`, or a photo's name. */
  key?: string;
  place: string;
}

/** The lines of JSON Lines, or the members of a list, of an object whose keys are photos, or of an object's lists. */
export function jsonEntries({ path, start }: Candidate): AsyncGenerator<JsonEntry> {
  const firstKey = /^\s*\{\s*"([^"]*)"/.exec(start)?.[1];
  if (firstKey === undefined || namesAPicture(firstKey)) return memberEntries(path, 1);
  const [first = '', second] = start.trim().split(/[\r\n]\s*/, 2);
  // One object on one line is a table of one row, unless it holds a table itself.
  const isLines = second ? second.startsWith('{') && !/[[:]$/.test(first.trim()) : /^\{[^{]*\}$/.test(first);
  return isLines ? lineEntries(path) : memberEntries(path, 2);
}

async function* lineEntries(path: string): AsyncGenerator<JsonEntry> {
  for await (const { text, place } of filledLines(decodedText(path))) yield { value: parsedLine(text, place), place };
}

function parsedLine(text: string, place: string): unknown {
  try {
    return JSON.parse(text.trim().replace(/,$/, ''));
  } catch {
    throw new UserError(`The text at ${place} is not proper JSON. Mend that line, or remove it.`);
  }
}

async function* memberEntries(path: string, depth: number): AsyncGenerator<JsonEntry> {
  const parser = new JSONParser({ paths: [`$${'.*'.repeat(depth)}`], keepStack: false });
  const entries: JsonEntry[] = [];
  let [last, held] = ['at its start', 0];
  parser.onValue = ({ value, key, stack }) => {
    const outer = depth === 1 ? key : stack[1]?.key;
    const entry = typeof key === 'number' ? `entry ${key + 1}` : `"${key}"`;
    const place = depth === 1 ? entry : `${entry} of "${outer}"`;
    last = `after ${place}`;
    entries.push({ value, key: typeof outer === 'string' ? outer : undefined, place });
    held = 0;
  };
  for await (const piece of decodedText(path)) {
    let isBroken = false;
    try {
      parser.write(piece);
    } catch {
      isBroken = true;
    }
    yield* entries.splice(0);
    if (isBroken) throw new UserError(`It is not proper JSON ${last}. Mend it, or export it again.`);
    if ((held += piece.length) > LONGEST_ROW) throw new UserError(`The entry ${last} is longer than 64 KB.`);
  }
  if (!parser.isEnded) throw new UserError(`It is cut off ${last}. Copy or export it again.`);
}
