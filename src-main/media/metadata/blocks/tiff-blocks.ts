import { type ByteSource, openBytes } from '../../byte-source.ts';
import { readTiff } from '../../containers/tiff.ts';
import type { Block } from './block.ts';

const TAG = { xmp: 0x2bc, iptc: 0x83bb, photoshop: 0x8649, exif: 0x8769, gps: 0x8825 };
const IPTC_RESOURCE = 0x404;

export function* tiffBlocks(bytes: ByteSource): Generator<Block> {
  const main = readTiff(bytes)?.first;
  if (!main) return;
  yield { kind: 'exif', main, photo: main.child(TAG.exif), gps: main.child(TAG.gps) };
  const [xmp, iptc, resources] = [TAG.xmp, TAG.iptc, TAG.photoshop].map((tag) => main.bytes(tag));
  if (xmp) yield { kind: 'xmp', bytes: xmp };
  if (iptc) yield { kind: 'iptc', bytes: iptc };
  if (resources) yield* photoshopBlocks(resources);
}

/** EXIF is a TIFF structure. Some programs keep JPEG's label before it in other formats too. */
export const exifBlocks = (exif: Buffer): Generator<Block> =>
  tiffBlocks(openBytes(exif.toString('latin1', 0, 4) === 'Exif' ? exif.subarray(6) : exif));

const even = (length: number) => length + (length % 2);

/** Each of Photoshop's image resources is a signature, an id, a name and a size, and then its content. */
export function* photoshopBlocks(resources: Buffer): Generator<Block> {
  for (let at = 0; at + 12 <= resources.length;) {
    const start = at + 6 + even(1 + resources[at + 6]!) + 4;
    if (start > resources.length) return;
    const size = resources.readUInt32BE(start - 4);
    if (resources.readUInt16BE(at + 4) === IPTC_RESOURCE) {
      yield { kind: 'iptc', bytes: resources.subarray(start, start + size) };
    }
    at = start + even(size);
  }
}
