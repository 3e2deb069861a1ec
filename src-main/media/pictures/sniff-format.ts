import type { ByteSource } from '../byte-source.ts';
import { type Directory, readTiff, type Tiff } from '../containers/tiff.ts';
import type { Format } from './formats.ts';

/** What a file's first bytes hold, and where. */
const SIGNATURES: [Format, string, number?][] = [
  ['jpeg', '\xff\xd8\xff'],
  ['png', '\x89PNG\r\n\x1a\n'],
  ['gif', 'GIF87a'],
  ['gif', 'GIF89a'],
  ['webp', 'WEBPVP8', 8],
  ['jxl', '\xff\x0a'],
  ['jxl', '\0\0\0\x0cJXL \r\n\x87\n'],
  ['raf', 'FUJIFILMCCD-RAW'],
  ['raw', 'HEAPCCDR', 6], // Canon CRW
  ['raw', '\0MRM'], // Minolta MRW
];

/** In order of precedence: an AVIF also bears HEIF's general brands. */
const BRANDS: [Format, string[]][] = [
  ['cr3', ['crx ']],
  ['avif', ['avif', 'avis']],
  ['heic', ['heic', 'heix', 'heim', 'heis', 'mif1', 'msf1']],
];

const MAKES: [Format, RegExp][] = [
  ['nef', /^nikon/i],
  ['arw', /^sony/i],
  ['pef', /^(pentax|ricoh|asahi)/i],
];

const TAG = { compression: 0x103, photometric: 0x106, make: 0x10f, sonyRawType: 0x7000, dngVersion: 0xc612 };
/** A colour filter array, and linear raw. */
const SENSOR_PHOTOMETRICS = [32803, 34892];
/** Sony's, Epson's, Samsung's two, Nikon's, Kodak's and Pentax's. */
const SENSOR_COMPRESSIONS = [32767, 32769, 32770, 32772, 34713, 65000, 65535];

/** What kind of picture a file holds, judged by its content alone. */
export function sniffFormat(bytes: ByteSource): Format | undefined {
  const head = bytes.read(0, 256);
  const text = head.toString('latin1');
  const signed = SIGNATURES.find(([, signature, at]) => text.startsWith(signature, at));
  if (signed) return signed[0];
  if (text.startsWith('ftyp', 4)) {
    const brands: string[] = text.slice(8, head.readUInt32BE(0)).match(/.{4}/gs) ?? [];
    return BRANDS.find(([, known]) => known.some((brand) => brands.includes(brand)))?.[0];
  }
  const tiff = readTiff(bytes);
  return tiff && (text.startsWith('CR\x02', 8) ? 'cr2' : kindOfTiff(tiff));
}

/** Whether a directory describes a sensor's readings, as against a finished picture. */
export const holdsSensorData = (directory: Directory): boolean =>
  SENSOR_PHOTOMETRICS.includes(directory.number(TAG.photometric) ?? 0) ||
  SENSOR_COMPRESSIONS.includes(directory.number(TAG.compression) ?? 0) ||
  directory.has(TAG.sonyRawType);

// The make alone does not mark a RAW, since an exported TIFF keeps it.
function kindOfTiff({ variant, first, directories }: Tiff): Format {
  if (variant === 'orf' || variant === 'rw2') return variant;
  if (!directories().some(holdsSensorData)) return 'tiff';
  if (first.has(TAG.dngVersion)) return 'dng';
  return MAKES.find(([, make]) => make.test(first.text(TAG.make) ?? ''))?.[0] ?? 'raw';
}
