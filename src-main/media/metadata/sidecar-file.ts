import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import type { Element } from '@xmldom/xmldom';
import { UserError } from '../../system/user-error.ts';
import { MOST_BLOCK_BYTES } from './blocks/block.ts';
import { parseXmp } from './xmp-document.ts';

export const brokenSidecar = (path: string, problem: string): UserError =>
  new UserError(`Cannot read the sidecar ${path}. ${problem}`);

export async function sidecarText(path: string): Promise<string> {
  const file = await stat(path);
  if (!file.isFile()) throw brokenSidecar(path, 'It is not a file.');
  if (file.size > MOST_BLOCK_BYTES)
    throw brokenSidecar(path, 'It is larger than 16 MB, the most that Hashlight reads.');
  const bytes = await readFile(path);
  if (!isUtf8(bytes)) throw brokenSidecar(path, 'Its text is not in UTF-8. Save it again as UTF-8.');
  return new TextDecoder().decode(bytes);
}

/** The `rdf:RDF` of a sidecar's text, which must be whole. */
export function sidecarRoot(path: string, text: string): Element {
  const { root, damage } = parseXmp(text);
  if (root && !damage) return root;
  const problem = root ? 'It is damaged or cut short.' : 'It holds no XMP.';
  throw brokenSidecar(path, `${problem} Save it again from the program that made it, or move it away.`);
}
