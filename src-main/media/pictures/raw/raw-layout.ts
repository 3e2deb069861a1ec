import type { ByteSource } from '../../byte-source.ts';
import { boxesIn, contentOf, findBox, findBoxIn, type Span } from '../../containers/boxes.ts';
import { Directory, readTiff, type Tiff } from '../../containers/tiff.ts';
import { EXIF_DIRECTORY, exifOrientation, exifSize, sizeOf, taggedSize } from '../exif-geometry.ts';
import type { Format } from '../formats.ts';
import { area, type Size } from '../geometry.ts';
import { holdsSensorData } from '../sniff-format.ts';

/** What a RAW file's headers say, as far as they do. */
export interface RawLayout {
  /** Of the full picture, as the sensor lies. */
  size?: Size;
  orientation?: number;
  /** Where JPEG previews may be. */
  spans: Span[];
}

const TAG = {
  subfileType: 0xfe,
  stripOffsets: 0x111,
  stripByteCounts: 0x117,
  jpegOffset: 0x201,
  jpegLength: 0x202,
  makerNote: 0x927c,
  dngScale: 0xc61e,
  dngCropSize: 0xc620,
};
/** The picture, its preview, and another preview. The rest are masks, depth maps and gain maps. */
const PICTURE_SUBFILES = [0, 1, 0x10001];
const PANASONIC = { top: 4, left: 5, bottom: 6, right: 7, preview: 0x2e };
const OLYMPUS = {
  cameraSettings: 0x2020,
  previewStart: 0x101,
  previewLength: 0x102,
  processing: 0x2040,
  cropWidth: 0x614,
};
const CANON_BOX = { metadata: '85c0b687820f11e08111f4ce462b6a48', preview: 'eaf42b5e1c984b88b9fbb7dc406e4d16' };
const FUJI = { pointers: 84, croppedSize: 0x111 };

const span = (start?: number, length?: number): Span[] => (start && length ? [{ start, end: start + length }] : []);

export function readRawLayout(bytes: ByteSource, format: Format): RawLayout {
  if (format === 'cr3') return cr3Layout(bytes);
  if (format === 'raf') return rafLayout(bytes);
  const tiff = readTiff(bytes);
  if (!tiff) return { spans: [] };
  const own = format === 'rw2' ? panasonicLayout(tiff) : format === 'orf' ? olympusLayout(tiff) : undefined;
  return {
    size: own?.size ?? pictureSize(tiff, format),
    orientation: exifOrientation(tiff.first),
    spans: [...(own?.spans ?? []), ...tiff.directories().flatMap(previewSpans)],
  };
}

function previewSpans(directory: Directory): Span[] {
  if (!PICTURE_SUBFILES.includes(directory.number(TAG.subfileType) ?? 0)) return [];
  const strips = holdsSensorData(directory) ? [] : directory.numbers(TAG.stripOffsets, 2);
  return [
    ...span(directory.number(TAG.jpegOffset), directory.number(TAG.jpegLength)),
    ...(strips.length === 1 ? span(strips[0], directory.number(TAG.stripByteCounts)) : []),
  ];
}

function pictureSize({ first, directories }: Tiff, format: Format): Size | undefined {
  // These two give the finished picture's size in the EXIF, without the sensor's margins.
  const finished = format === 'cr2' || format === 'arw' ? exifSize(first) : undefined;
  const sensors = directories()
    .filter(holdsSensorData)
    .flatMap((sensor) => sensorSize(sensor) ?? []);
  return finished ?? sensors.toSorted((a, b) => area(b) - area(a))[0];
}

function sensorSize(sensor: Directory): Size | undefined {
  const [[width = 0, height = 0], [across = 1, down = 1]] = [
    sensor.numbers(TAG.dngCropSize),
    sensor.numbers(TAG.dngScale),
  ];
  return sizeOf(width * across, height * down) ?? taggedSize(sensor);
}

function panasonicLayout({ first }: Tiff): RawLayout {
  const edge = (tag: number) => first.number(tag) ?? 0;
  const preview = first.fields.get(PANASONIC.preview);
  return {
    size: sizeOf(edge(PANASONIC.right) - edge(PANASONIC.left), edge(PANASONIC.bottom) - edge(PANASONIC.top)),
    spans: span(preview?.offset, preview?.length),
  };
}

function olympusLayout({ first }: Tiff): RawLayout {
  const note = olympusNote(first);
  // A directory in the note is either pointed to, or held as a run of bytes (type 7).
  const part = (tag: number) => {
    const field = note?.fields.get(tag);
    return note && field?.type === 7 ? new Directory(note.layout, field.offset - note.layout.base) : note?.child(tag);
  };
  const settings = part(OLYMPUS.cameraSettings);
  const start = settings?.number(OLYMPUS.previewStart);
  return {
    size: taggedSize(part(OLYMPUS.processing), OLYMPUS.cropWidth) ?? taggedSize(first),
    spans: span(start && settings!.layout.base + start, settings?.number(OLYMPUS.previewLength)),
  };
}

/** The newer maker's notes count their offsets from their own start, and the oldest from the file's. */
function olympusNote(first: Directory): Directory | undefined {
  const at = first.child(EXIF_DIRECTORY)?.fields.get(TAG.makerNote)?.offset;
  if (!at) return undefined;
  const head = first.layout.bytes.read(at, 16).toString('latin1');
  if (head.startsWith('OLYMP\0')) return new Directory(first.layout, at + 8);
  const headBytes = head.startsWith('OM SYSTEM') ? 16 : 12;
  return new Directory({ ...first.layout, base: at, littleEndian: head.startsWith('II', headBytes - 4) }, headBytes);
}

/** A CR3 has a middling preview in a box of its own, and a full-size one as its first track. */
function cr3Layout(bytes: ByteSource): RawLayout {
  const tags = findBox(bytes, 'moov', CANON_BOX.metadata, 'CMT1');
  const first = tags && readTiff(bytes, tags.start)?.first;
  const holder = findBox(bytes, CANON_BOX.preview);
  const preview = holder && boxesIn(bytes, holder, 8).find(({ type }) => type === 'PRVW');
  return {
    size: taggedSize(first),
    orientation: exifOrientation(first),
    spans: [...(preview ? [{ start: preview.start + 16, end: preview.end }] : []), ...firstSample(bytes)],
  };
}

function firstSample(bytes: ByteSource): Span[] {
  const table = findBox(bytes, 'moov', 'trak', 'mdia', 'minf', 'stbl');
  const [sizes, offsets] = ['stsz', 'co64'].map((type) => {
    const box = table && findBoxIn(bytes, table, type);
    return box && Buffer.concat([contentOf(bytes, box, 16)], 16);
  });
  // The size is given once for all samples, or else for each.
  return sizes && offsets
    ? span(Number(offsets.readBigUInt64BE(8)), sizes.readUInt32BE(4) || sizes.readUInt32BE(12))
    : [];
}

/** A RAF starts with the places of its preview and of a list of records. Its orientation is in the preview alone. */
function rafLayout(bytes: ByteSource): RawLayout {
  const pointers = Buffer.concat([bytes.read(FUJI.pointers, 16)], 16);
  const spans = span(pointers.readUInt32BE(0), pointers.readUInt32BE(4));
  const records = bytes.read(pointers.readUInt32BE(8), Math.min(pointers.readUInt32BE(12), 4096));
  for (let at = 4; at + 8 <= records.length; at += 4 + records.readUInt16BE(at + 2)) {
    if (records.readUInt16BE(at) !== FUJI.croppedSize) continue;
    return { size: sizeOf(records.readUInt16BE(at + 6), records.readUInt16BE(at + 4)), spans };
  }
  return { spans };
}
