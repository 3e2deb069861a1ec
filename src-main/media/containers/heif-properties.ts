import type { ByteSource } from '../byte-source.ts';
import { type Box, boxesIn, contentOf, findBox } from './boxes.ts';

export interface Property {
  type: string;
  content: Buffer;
}

/** The properties of an item in a HEIF or AVIF file, in the order in which they apply. The default is the main picture. */
export function itemProperties(bytes: ByteSource, item = primaryItem(bytes)): Property[] {
  const [store, links] = [findBox(bytes, 'meta', 'iprp', 'ipco'), findBox(bytes, 'meta', 'iprp', 'ipma')];
  if (!store || !links) return [];
  const all = [...boxesIn(bytes, store)];
  return linkedTo(item, contentOf(bytes, links))
    .map((place): Box | undefined => all[place - 1])
    .flatMap((box) => (box ? { type: box.type, content: contentOf(bytes, box) } : []));
}

function primaryItem(bytes: ByteSource): number | undefined {
  const box = findBox(bytes, 'meta', 'pitm');
  const content = box && contentOf(bytes, box);
  return content?.readUIntBE(4, content[0] ? 4 : 2);
}

/** Reads an `ipma` box. Places count from 1, and the top bit of each only marks it as essential. */
function linkedTo(item: number | undefined, links: Buffer): number[] {
  const [idBytes, placeBytes] = [links[0] ? 4 : 2, links[3]! & 1 ? 2 : 1];
  for (let at = 8; at + idBytes < links.length;) {
    const [first, length] = [at + idBytes + 1, links[at + idBytes]!];
    const place = (index: number) =>
      links.readUIntBE(first + index * placeBytes, placeBytes) % 2 ** (8 * placeBytes - 1);
    if (links.readUIntBE(at, idBytes) === item) return Array.from({ length }, (_, index) => place(index));
    at = first + length * placeBytes;
  }
  return [];
}
