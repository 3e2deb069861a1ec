import type { Metadata } from 'sharp';
import { type ByteSource, openBytes } from '../../byte-source.ts';
import { boxesIn } from '../../containers/boxes.ts';
import { itemProperties, type Property } from '../../containers/heif-properties.ts';
import { readTiff } from '../../containers/tiff.ts';
import { type Colour, inColour } from '../colour.ts';
import { exifOrientation, exifSize } from '../exif-geometry.ts';
import {
  choosePreview,
  type Demand,
  isPortrait,
  isSideways,
  longSide,
  type Opened,
  orientationFor,
  type Size,
  turnUpright,
  uprightSize,
} from '../geometry.ts';
import { fromFile, resized, toPixels } from '../pixels.ts';
import { halved } from './halve-heic.ts';
import { UnusualHevc } from './hevc-headers.ts';
import { HeicFile, type HeicImage } from './libheif.ts';
import { shrinkTiles } from './shrink-tiles.ts';

/** How far two shapes may differ by rounding alone. */
const SAME_SHAPE = 0.02;
/** Shrunk this much, a picture shows no sign of having been halved first, or of the lack of its loop filters. */
const LEAST_SHRINK_TO_HALVE = 4;

/** Opens a HEIC or an AVIF. They share a container, which sharp reads, but it decodes only AVIF. */
export async function openHeif(file: Buffer, demand: Demand): Promise<Opened> {
  const bytes = openBytes(file);
  if (boxesIn(bytes).some((box) => box.type === 'mdat' && box.cutShort)) throw new Error('the file ends too soon');
  const image = fromFile(file, { unlimited: true, ignoreIcc: true });
  const header = await image.metadata();
  const properties = itemProperties(bytes);
  const { pixels, decoded, colour } =
    header.compression === 'av1'
      ? { pixels: await toPixels(resized(image, demand.shrink(header)).toColourspace('srgb')), decoded: header }
      : await decodeHeic(file, bytes, properties, demand);

  // Both decoders follow the container. A camera that writes its turn there repeats it in the EXIF.
  const orientation = orientationOf(properties) !== 1 ? 1 : orientationInExif(header);
  const coloured = await inColour(pixels, colour ?? (header.icc ? { icc: header.icc } : colourOf(properties)));
  return {
    size: uprightSize(header, orientation),
    decoded: uprightSize(decoded, orientation),
    image: turnUpright(coloured, orientation),
  };
}

async function decodeHeic(file: Buffer, bytes: ByteSource, properties: Property[], demand: Demand) {
  const heic = new HeicFile(file);
  const primary = heic.primary();
  const orientation = orientationOf(properties);
  const likenesses = heic
    .thumbnails()
    .filter((thumbnail) => sameShape(thumbnail, primary) && thumbnail.channels === primary.channels)
    .filter((thumbnail) => orientationOf(itemProperties(bytes, thumbnail.id)) === orientation);
  const decoded = choosePreview(likenesses, primary, demand) ?? primary;
  const colour = decoded === primary ? undefined : colourOf(itemProperties(bytes, decoded.id));
  return { pixels: await shrink(decoded, bytes, demand.shrink(decoded), orientation), decoded, colour };
}

async function shrink(image: HeicImage, bytes: ByteSource, size: Size, orientation: number) {
  const half = longSide(image) >= LEAST_SHRINK_TO_HALVE * longSide(size) && halved(image, bytes);
  try {
    if (half) return await shrinkTiles(half, size, orientation);
  } catch (error) {
    if (!(error instanceof UnusualHevc || error instanceof RangeError)) throw error;
  }
  return shrinkTiles(image, size, orientation);
}

const sameShape = (a: Size, b: Size) => Math.abs((a.width * b.height) / (a.height * b.width) - 1) < SAME_SHAPE;

/** The container's turns and mirrorings, taken together as an EXIF orientation. */
function orientationOf(properties: Property[]): number {
  let [mirror, degrees] = [false, 0];
  for (const { type, content } of properties) {
    // Quarter turns anticlockwise; and 1 to swap left and right, or 0 to swap top and bottom.
    if (type === 'irot') degrees -= 90 * (content[0]! & 3);
    if (type === 'imir') [mirror, degrees] = [!mirror, (content[0]! & 1 ? 0 : 180) - degrees];
  }
  return orientationFor(mirror, ((degrees % 360) + 360) % 360);
}

function colourOf(properties: Property[]): Colour | undefined {
  const boxes = properties.filter(({ type }) => type === 'colr').map(({ content }) => content);
  const ofKind = (...kinds: string[]) => boxes.find((content) => kinds.includes(content.toString('latin1', 0, 4)));
  const [profile, codes] = [ofKind('prof', 'rICC'), ofKind('nclx')];
  if (profile) return { icc: profile.subarray(4) };
  return codes && { primaries: codes.readUInt16BE(4), transfer: codes.readUInt16BE(6) };
}

function orientationInExif({ exif, ...stored }: Metadata): number | undefined {
  const first = exif && readTiff(openBytes(exif), exif.toString('latin1', 0, 4) === 'Exif' ? 6 : 0)?.first;
  const [orientation, captured] = [exifOrientation(first), exifSize(first)];
  // Some converters turn the pixels and copy the EXIF unchanged.
  const turnedAlready = isSideways(orientation) && captured && isPortrait(captured) !== isPortrait(stored);
  return turnedAlready ? 1 : orientation;
}
