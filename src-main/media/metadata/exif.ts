import type { Directory } from '../containers/tiff.ts';
import type { ExifDirectories } from './blocks/block.ts';
import { unlessSettings } from './boilerplate.ts';
import { captureTime } from './capture-time.ts';
import { cameraName, coordinate, lensName, positionAt, positive, ratingOf } from './field-values.ts';
import { lensFromRange, readMakerNote } from './maker-note.ts';
import type { Statement } from './statement.ts';
import { decodeUnlabelled } from './written-text.ts';

const TAG = {
  description: 0x10e,
  make: 0x10f,
  model: 0x110,
  rating: 0x4746,
  ratingPercent: 0x4749,
  exposureTime: 0x829a,
  fNumber: 0x829d,
  iso: 0x8827,
  recommendedExposureIndex: 0x8832,
  focalLength: 0x920a,
  userComment: 0x9286,
  lensRange: 0xa432,
  lensModel: 0xa434,
};
/** The date, its fraction of a second, and its offset. 0x9010, the offset of the last edit, is never read. */
const TAKEN = [0x9003, 0x9291, 0x9011];
const DIGITISED = [0x9004, 0x9292, 0x9012];
const WINDOWS = { title: 0x9c9b, comment: 0x9c9c, keywords: 0x9c9e, subject: 0x9c9f };
const GPS = { north: 1, latitude: 2, east: 3, longitude: 4, time: 7, date: 0x1d };
/** The ISO field has 16 bits, and holds this for anything higher. */
const ISO_OVERFLOW = 65535;

const untilNul = (text: string) => text.split('\0', 1)[0]!;

function textIn(directory: Directory | undefined, tag: number): string | undefined {
  const bytes = directory?.bytes(tag);
  return bytes && decodeUnlabelled(bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes).trim();
}

export function readExif({ main, photo, gps }: ExifDirectories): Statement {
  // TIFF/EP, which many RAW formats follow, puts EXIF's fields in the main directory.
  const holder = (tag: number) => (photo?.has(tag) ? photo : main);
  const text = (tag: number) => textIn(holder(tag), tag);
  const number = (tag: number) => holder(tag)?.number(tag);
  const windowsText = (tag: number) => untilNul(main?.bytes(tag)?.toString('utf16le') ?? '');

  const [make, model, iso] = [text(TAG.make), text(TAG.model), number(TAG.iso)];
  const note = photo ? readMakerNote(photo, make) : {};
  return {
    fields: {
      rating: ratingOf(number(TAG.rating), number(TAG.ratingPercent)),
      camera: cameraName(make, model),
      lens: lensName(text(TAG.lensModel)) ?? lensName(note.lens) ?? lensFromRange(photo?.numbers(TAG.lensRange)),
      iso: positive(iso === ISO_OVERFLOW ? (number(TAG.recommendedExposureIndex) ?? iso) : iso) ?? positive(note.iso),
      aperture: positive(number(TAG.fNumber)),
      exposureSeconds: positive(number(TAG.exposureTime)),
      focalLength: positive(number(TAG.focalLength)),
      gps: gps && positionIn(gps),
    },
    titles: [windowsText(WINDOWS.title)],
    descriptions: [
      text(TAG.description),
      windowsText(WINDOWS.comment),
      windowsText(WINDOWS.subject),
      unlessSettings(photo && userComment(photo)),
    ],
    keywords: windowsText(WINDOWS.keywords)
      .split(';')
      .map((keyword) => [keyword]),
    taken: timeFrom(TAKEN.map(text)) ?? captureTime(note.date),
    created: timeFrom(DIGITISED.map(text)),
    gpsTime: gps && timeIn(gps),
    device: [make, model].join(' '),
  };
}

function timeFrom([date, fraction = '', offset = '']: (string | undefined)[]) {
  const digits = /^\d+$/.test(fraction) ? `.${fraction}` : '';
  return captureTime(date + digits + offset) ?? captureTime(date + digits) ?? captureTime(date);
}

const positionIn = (gps: Directory) =>
  positionAt(
    coordinate(gps.numbers(GPS.latitude), gps.text(GPS.north)),
    coordinate(gps.numbers(GPS.longitude), gps.text(GPS.east)),
  );

function timeIn(gps: Directory): number | undefined {
  const [hours = NaN, minutes = 0, seconds = 0] = gps.numbers(GPS.time);
  const day = captureTime(gps.text(GPS.date));
  return day && Date.parse(`${day.takenAt}Z`) + (hours * 3600 + minutes * 60 + seconds) * 1000;
}

/** Its first eight bytes name its character set. */
function userComment(photo: Directory): string | undefined {
  const bytes = photo.bytes(TAG.userComment);
  if (!bytes) return undefined;
  const [charset, content] = [untilNul(bytes.toString('latin1', 0, 8)), bytes.subarray(8)];
  if (charset === 'UNICODE') {
    // Programs disagree on the byte order. Spaces and Latin letters give it away by the side that their zeros are on.
    const lean = content.reduce((sum, byte, at) => (byte ? sum : sum + (at % 2 ? 1 : -1)), 0);
    const littleEndian = lean ? lean > 0 : photo.layout.littleEndian;
    return untilNul(new TextDecoder(littleEndian ? 'utf-16le' : 'utf-16be').decode(content));
  }
  const text = untilNul(decodeUnlabelled(content));
  return /^(ASCII)?\s*$/.test(charset) && !/[^\P{Cc}\s]/u.test(text) ? text : undefined;
}
