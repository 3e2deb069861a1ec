import { brotliDecompressSync } from 'node:zlib';
import { type ByteSource, openBytes } from '../../byte-source.ts';
import { type Box, boxesIn, contentOf, findBox } from '../../containers/boxes.ts';
import { heifItems } from '../../containers/heif-items.ts';
import { readTiff } from '../../containers/tiff.ts';
import { type Block, MOST_BLOCK_BYTES } from './block.ts';
import { exifBlocks } from './tiff-blocks.ts';

const CANON_BOX = '85c0b687820f11e08111f4ce462b6a48';
const XMP_BOX = 'be7acfcb97a942e89c71999491e3afac';

type Kind = 'exif' | 'xmp';

/** In HEIF and JPEG XL alike, EXIF begins with the distance to its TIFF header. */
const blocksOfKind = (kind: Kind, bytes: Buffer): Iterable<Block> =>
  kind === 'xmp' ? [{ kind, bytes }] : exifBlocks(bytes.subarray(4 + bytes.readUInt32BE(0)));

/** Canon keeps each EXIF directory as a TIFF structure of its own. */
export function* cr3Blocks(bytes: ByteSource): Generator<Block> {
  const [main, photo, gps] = ['CMT1', 'CMT2', 'CMT4'].map((type) => {
    const box = findBox(bytes, 'moov', CANON_BOX, type);
    return box && readTiff(openBytes(contentOf(bytes, box)))?.first;
  });
  yield { kind: 'exif', main, photo, gps };
  const xmp = findBox(bytes, XMP_BOX);
  if (xmp) yield { kind: 'xmp', bytes: contentOf(bytes, xmp) };
}

export function* jxlBlocks(bytes: ByteSource): Generator<Block> {
  for (const box of boxesIn(bytes)) {
    // A `brob` box holds another box's type, and then that box's content in Brotli.
    const packed = box.type === 'brob';
    const type = packed ? contentOf(bytes, box, 4).toString('latin1') : box.type;
    if (type !== 'Exif' && type !== 'xml ') continue;
    const stored = contentOf(bytes, box);
    const content = packed ? brotliDecompressSync(stored.subarray(4), { maxOutputLength: MOST_BLOCK_BYTES }) : stored;
    yield* blocksOfKind(type === 'Exif' ? 'exif' : 'xmp', content);
  }
}

/** HEIC and AVIF list their metadata as items, and `iinf` says what each is. */
export function* heifBlocks(bytes: ByteSource): Generator<Block> {
  const iinf = findBox(bytes, 'meta', 'iinf');
  if (!iinf) return;
  const kinds = new Map(metadataItems(bytes, iinf));
  for (const [id, read] of heifItems(bytes)) {
    const kind = kinds.get(id);
    if (kind) yield* blocksOfKind(kind, read(MOST_BLOCK_BYTES));
  }
}

function* metadataItems(bytes: ByteSource, iinf: Box): Generator<[number, Kind]> {
  const countBytes = contentOf(bytes, iinf, 1)[0] ? 4 : 2;
  for (const box of boxesIn(bytes, iinf, 4 + countBytes)) {
    const entry = contentOf(bytes, box);
    const idBytes = entry[0] === 3 ? 4 : 2;
    const [id, type] = [entry.readUIntBE(4, idBytes), entry.toString('latin1', 6 + idBytes, 10 + idBytes)];
    if (type === 'Exif') yield [id, 'exif'];
    if (type === 'mime' && entry.includes('application/rdf+xml')) yield [id, 'xmp'];
  }
}
