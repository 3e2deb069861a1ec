import { Directory, readTiff } from '../containers/tiff.ts';
import { positive } from './field-values.ts';

const MAKER_NOTE = 0x927c;

/** What some makers record in their own note and leave out of EXIF. */
interface MakerNote {
  lens?: string;
  iso?: number;
  date?: string;
}

export function readMakerNote(photo: Directory, make = ''): MakerNote {
  const field = photo.fields.get(MAKER_NOTE);
  if (!field) return {};
  const { layout } = photo;
  const head = layout.bytes.read(field.offset, 34);
  const begins = (label: string) => head.toString('latin1').startsWith(label);
  const directoryAfter = (headerBytes: number) => new Directory(layout, field.offset + headerBytes - layout.base);

  if (make === 'Canon') return { lens: directoryAfter(0).text(0x95) };
  if (begins('Panasonic\0')) return { lens: directoryAfter(12).text(0x51) };
  if (begins('OLYMPUS\0')) {
    const equipment = new Directory({ ...layout, base: field.offset, littleEndian: head[8] === 0x49 }, 12).child(
      0x2010,
    );
    return { lens: equipment?.text(0x203) };
  }
  if (begins('Nikon\0\x02')) {
    const note = readTiff(layout.bytes, field.offset + 10)?.first;
    return { lens: lensFromRange(note?.numbers(0x84)), iso: note?.numbers(2)[1] };
  }
  return begins('\x01\xf1') && head.length === 34 ? { date: trailCameraDate(head) } : {};
}

/** Reconyx HyperFire cameras write their date nowhere else. */
function trailCameraDate(note: Buffer): string {
  const word = (index: number) => String(note.readUInt16LE(2 * index)).padStart(2, '0');
  return `${word(16)}:${word(14)}:${word(15)} ${word(13)}:${word(12)}:${word(11)}`;
}

/** "18-70mm f/3.5-4.5", from the shortest and longest focal lengths and the widest aperture at each. */
export function lensFromRange(range: number[] = []): string | undefined {
  const span = (ends: number[]) => [...new Set(ends.filter(positive).map((end) => Number(end.toFixed(1))))].join('-');
  const [lengths, apertures] = [span(range.slice(0, 2)), span(range.slice(2, 4))];
  if (!lengths) return undefined;
  return apertures ? `${lengths}mm f/${apertures}` : `${lengths}mm`;
}
