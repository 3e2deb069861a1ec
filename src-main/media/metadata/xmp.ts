import type { Element } from '@xmldom/xmldom';
import { unlessSettings } from './boilerplate.ts';
import { captureTime } from './capture-time.ts';
import { cameraName, coordinate, lensName, placeName, positionAt, positive, ratingOf } from './field-values.ts';
import type { Statement } from './statement.ts';
import { decodeUnlabelled } from './written-text.ts';
import {
  isElement,
  itemsOf,
  KEYWORD_TREES,
  type Name,
  type Properties,
  parseXmp,
  propertiesOf,
  usesKnownNamespace,
  textsIn,
} from './xmp-document.ts';

const LEGACY_PLACE: Name[] = ['Iptc4xmpCore:Location', 'photoshop:City', 'photoshop:State', 'photoshop:Country'];
const PLACE_FIELDS = ['Sublocation', 'City', 'ProvinceState', 'CountryName'];

/** A decimal, or a ratio such as `28/10`. */
function numberFrom(text: string | undefined): number {
  const [above = NaN, below = 1] = text?.split('/').map(Number) ?? [];
  return above / below;
}

/** `52,27.58N` by the standard. Apple writes a decimal, and the hemisphere in a property of its own. */
function coordinateFrom(text = '', hemisphere?: string): number {
  const parts = text.match(/[\d.]+(e-\d+)?/gi)?.map(Number) ?? [];
  return coordinate(parts, text.startsWith('-') ? 'S' : (/[NSEW]$/i.exec(text)?.[0] ?? hemisphere));
}

/** Reads a packet up to any damage. A phone's may be megabytes of depth map, which is not worth parsing. */
export function readXmpPacket(bytes: Buffer): Statement | undefined {
  if (!usesKnownNamespace(bytes)) return undefined;
  const { root } = parseXmp(decodeUnlabelled(bytes));
  return root && readXmp(root);
}

/** Reads what `rdf:RDF` says of a photo. */
export function readXmp(root: Element): Statement {
  const properties = propertiesOf(root);
  const all = (...names: Name[]) => textsIn(properties, ...names);
  const text = (...names: Name[]) => all(...names)[0];
  const number = (...names: Name[]) => numberFrom(text(...names));
  const time = (...names: Name[]) =>
    all(...names)
      .map(captureTime)
      .find(Boolean);

  const [make, model] = [text('tiff:Make'), text('tiff:Model')];
  return {
    fields: {
      rating: ratingOf(number('xmp:Rating'), number('MicrosoftPhoto:Rating')),
      camera: cameraName(make, model),
      lens: lensName(text('exifEX:LensModel', 'aux:Lens')),
      iso: positive(number('exifEX:PhotographicSensitivity', 'exif:ISOSpeedRatings')),
      aperture: positive(number('exif:FNumber')),
      exposureSeconds: positive(number('exif:ExposureTime')),
      focalLength: positive(number('exif:FocalLength')),
      gps: positionAt(
        coordinateFrom(text('exif:GPSLatitude'), text('exif:GPSLatitudeRef')),
        coordinateFrom(text('exif:GPSLongitude'), text('exif:GPSLongitudeRef')),
      ),
      place: placeName(LEGACY_PLACE.map((name) => text(name))) ?? structuredPlace(properties),
    },
    titles: all('dc:title', 'photoshop:Headline'),
    descriptions: [...all('dc:description', 'tiff:ImageDescription'), unlessSettings(text('exif:UserComment'))],
    keywords: keywordsIn(properties),
    taken: time('exif:DateTimeOriginal', 'photoshop:DateCreated'),
    created: time('exif:DateTimeDigitized', 'xmp:CreateDate'),
    device: [make, model].join(' '),
  };
}

function structuredPlace(properties: Properties): string | undefined {
  const location = itemsOf(
    properties.get('Iptc4xmpExt:LocationShown') ?? properties.get('Iptc4xmpExt:LocationCreated'),
  )[0];
  if (!location || !isElement(location)) return undefined;
  const fields = propertiesOf(location);
  return placeName(PLACE_FIELDS.map((field) => textsIn(fields, `Iptc4xmpExt:${field}`)[0]));
}

function keywordsIn(properties: Properties): string[][] {
  const flat = new Set(textsIn(properties, 'dc:subject'));
  // "AC/DC" is one keyword if the flat list has it whole.
  const paths = KEYWORD_TREES.flatMap(([name, separator]) =>
    textsIn(properties, name).map((path) => (flat.has(path) ? [path] : path.split(separator))),
  );
  // darktable keeps its own records as keywords, and copies each level of them into the flat list.
  const [records, own] = [paths.filter(isDarktableRecord), paths.filter((path) => !isDarktableRecord(path))];
  const written = flat.difference(new Set(records.flat()));
  return [...[...written].map((keyword) => [keyword]), ...own];
}

const isDarktableRecord = (path: string[]) => path.length > 1 && path[0] === 'darktable';
