import { type Attr, type Document, DOMParser, type Element, type Node } from '@xmldom/xmldom';

/** By their usual prefixes. A file may use others. */
export const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  dc: 'http://purl.org/dc/elements/1.1/',
  xmp: 'http://ns.adobe.com/xap/1.0/',
  photoshop: 'http://ns.adobe.com/photoshop/1.0/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  exifEX: 'http://cipa.jp/exif/1.0/',
  aux: 'http://ns.adobe.com/exif/1.0/aux/',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  lr: 'http://ns.adobe.com/lightroom/1.0/',
  digiKam: 'http://www.digikam.org/ns/1.0/',
  MicrosoftPhoto: 'http://ns.microsoft.com/photo/1.0/',
  mediapro: 'http://ns.iview-multimedia.com/mediapro/1.0/',
  Iptc4xmpCore: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
  Iptc4xmpExt: 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/',
};

export type Name = `${keyof typeof NAMESPACES}:${string}`;
/** XMP lets a simple value be written as either. */
export type Property = Element | Attr;
export type Properties = Map<Name, Property>;

/** The lists in which programs keep keywords with their hierarchy, and what each puts between the levels. */
export const KEYWORD_TREES: [Name, string][] = [
  ['lr:hierarchicalSubject', '|'],
  ['digiKam:TagsList', '/'],
  ['MicrosoftPhoto:LastKeywordXMP', '/'],
  ['mediapro:CatalogSets', '|'],
];

// Windows leaves out the last slash of its own namespace.
const bare = (uri: string | null) => (uri ?? '').replace(/\/$/, '');
const PREFIXES = new Map(Object.entries(NAMESPACES).map(([prefix, uri]) => [bare(uri), prefix]));

export const usesKnownNamespace = (packet: Buffer): boolean =>
  [...PREFIXES].some(([uri, prefix]) => prefix !== 'rdf' && packet.includes(uri));

function nameOf({ namespaceURI, localName }: Node): Name | undefined {
  const prefix = PREFIXES.get(bare(namespaceURI));
  return prefix === undefined ? undefined : (`${prefix}:${localName}` as Name);
}

export const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE;

const elementsIn = (node: Node) => [...node.childNodes].filter(isElement);

export const childrenNamed = (node: Node, ...names: Name[]): Element[] =>
  elementsIn(node).filter((child) => names.includes(nameOf(child)!));

interface Xmp {
  /** `rdf:RDF`, or as much of it as came before the damage. */
  root?: Element;
  /** The first fault in the XML. */
  damage?: string;
}

export function parseXmp(text: string): Xmp {
  let [document, damage]: [Document?, string?] = [];
  const parser = new DOMParser({
    locator: false,
    // The default follows XML 1.1, and would turn other characters of a caption into line breaks.
    normalizeLineEndings: (source) => source.replace(/\r\n?/g, '\n'),
    onError(_level, message, builder: { doc?: Document }) {
      document = builder.doc;
      if (!message.startsWith('Unicode replacement character')) damage ??= message;
    },
  });
  try {
    document = parser.parseFromString(text.replaceAll('\0', '').trim(), 'text/xml');
  } catch (error) {
    damage ??= String(error);
  }
  return { root: document?.getElementsByTagNameNS(NAMESPACES.rdf, 'RDF')[0], damage };
}

/** The properties of the photo, given `rdf:RDF`, or the fields of a structure. Those nested deeper are not its own. */
export function propertiesOf(holder: Element): Properties {
  const nodes = [holder, ...childrenNamed(holder, 'rdf:Description')].flatMap((element) => [
    ...element.attributes,
    ...elementsIn(element),
  ]);
  return new Map(nodes.reverse().flatMap((node) => (nameOf(node) ? [[nameOf(node)!, node] as const] : [])));
}

export const listIn = (property: Property): Element | undefined =>
  childrenNamed(property, 'rdf:Bag', 'rdf:Seq', 'rdf:Alt')[0];

/** The items of a list, with the default language first. A simple value is a list of one. */
export function itemsOf(property: Property | undefined): Property[] {
  if (!property) return [];
  const list = isElement(property) && listIn(property);
  if (!list) return [property];
  const items = childrenNamed(list, 'rdf:li');
  return [...items.filter(isDefaultLanguage), ...items.filter((item) => !isDefaultLanguage(item))];
}

export const isDefaultLanguage = (item: Element): boolean => item.getAttribute('xml:lang') === 'x-default';

export function textOf(item: Property): string {
  if (!isElement(item)) return item.value;
  return (propertiesOf(item).get('rdf:value') ?? item).textContent ?? '';
}

/** The items of each of these properties in turn, but for blank ones. */
export const textsIn = (properties: Properties, ...names: Name[]): string[] =>
  names.flatMap((name) => itemsOf(properties.get(name)).map((item) => textOf(item).trim())).filter(Boolean);
