import { type Element, XMLSerializer } from '@xmldom/xmldom';
import {
  childrenNamed,
  isDefaultLanguage,
  isElement,
  itemsOf,
  listIn,
  type Name,
  NAMESPACES,
  type Property,
  propertiesOf,
  textOf,
} from './xmp-document.ts';

const XML = 'http://www.w3.org/XML/1998/namespace';
const XMLNS = 'http://www.w3.org/2000/xmlns/';

export const EMPTY_XMP = `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Hashlight">
 <rdf:RDF xmlns:rdf="${NAMESPACES.rdf}">
  <rdf:Description rdf:about="">
  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
`;

/** Adds an element after its parent's last one, on a line of its own. */
function append(parent: Element, name: Name): Element {
  const document = parent.ownerDocument!;
  const [usualPrefix, localName] = name.split(':') as [keyof typeof NAMESPACES, string];
  const uri = NAMESPACES[usualPrefix];
  const prefix = parent.lookupPrefix(uri) || usualPrefix;
  const element = document.createElementNS(uri, `${prefix}:${localName}`);
  if (parent.lookupNamespaceURI(prefix) !== uri) element.setAttributeNS(XMLNS, `xmlns:${prefix}`, uri);

  const indent = /\n[ \t]*$/.exec(parent.previousSibling?.nodeValue ?? '')?.[0] ?? '\n';
  if (parent.lastChild?.nodeValue?.trim() !== '') parent.appendChild(document.createTextNode(indent));
  parent.insertBefore(document.createTextNode(`${indent} `), parent.lastChild);
  parent.insertBefore(element, parent.lastChild);
  return element;
}

function appendItem(list: Element, text: string): Element {
  const item = append(list, 'rdf:li');
  item.textContent = text;
  return item;
}

/** A property's list, which is made if need be. A value that was written bare becomes its first item. */
function listOf(root: Element, name: Name, kind: 'rdf:Bag' | 'rdf:Alt'): Element {
  const property = propertiesOf(root).get(name);
  const existing = property && isElement(property) && listIn(property);
  if (existing) return existing;

  const holder = childrenNamed(root, 'rdf:Description')[0] ?? append(root, 'rdf:Description');
  const list = append(append(holder, name), kind);
  if (!property) return list;
  if (textOf(property).trim()) appendItem(list, textOf(property));
  remove(property);
  return list;
}

function remove(property: Property): void {
  if (isElement(property)) property.parentNode!.removeChild(property);
  else property.ownerElement!.removeAttributeNode(property);
}

export function addToList(root: Element, name: Name, texts: string[]): void {
  if (!texts.length) return;
  const list = listOf(root, name, 'rdf:Bag');
  for (const text of texts) appendItem(list, text);
}

/** Adds lines to the end of the description in the default language. The other languages stay as they are. */
export function addToDescription(root: Element, lines: string[]): void {
  if (!lines.length) return;
  const list = listOf(root, 'dc:description', 'rdf:Alt');
  let [item] = itemsOf(list.parentNode as Element) as Element[];
  if (!item || (item.hasAttribute('xml:lang') && !isDefaultLanguage(item))) {
    const first = item;
    item = appendItem(list, first ? textOf(first) : '');
    if (first) list.insertBefore(item, first);
  }
  item.setAttributeNS(XML, 'xml:lang', 'x-default');
  const value = childrenNamed(childrenNamed(item, 'rdf:Description')[0] ?? item, 'rdf:value')[0] ?? item;
  value.textContent = [...(textOf(item).trim() ? [textOf(item)] : []), ...lines].join('\n');
}

/** The whole document again, with the line ends that it came with. */
export function serialise(root: Element, original: string): string {
  // Parsing leaves only those carriage returns that were written as references.
  const text = `${new XMLSerializer().serializeToString(root.ownerDocument!)}\n`.replaceAll('\r', '&#xD;');
  return original.includes('>\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
