import { brotliDecompressSync } from 'node:zlib';
import { type ByteSource, openBytes } from '../../byte-source.ts';
import { type Box, boxesIn, contentOf, findBox, type Span } from '../../containers/boxes.ts';
import { readTiff } from '../../containers/tiff.ts';
import { type Block, MOST_BLOCK_BYTES } from './block.ts';
import { exifBlocks } from './tiff-blocks.ts';

const CANON_BOX = '85c0b687820f11e08111f4ce462b6a48';
const XMP_BOX = 'be7acfcb97a942e89c71999491e3afac';
const MOST_EXTENTS = 64;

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

/** HEIC and AVIF list their metadata as items: `iinf` says what each is, and `iloc` where. */
export function* heifBlocks(file: ByteSource): Generator<Block> {
  const box = findBox(file, 'meta');
  if (!box) return;
  const meta = openBytes(contentOf(file, box));
  const children = [...boxesIn(meta, undefined, 4)];
  const [iinf, iloc, idat] = ['iinf', 'iloc', 'idat'].map((type) => children.find((child) => child.type === type));
  if (!iinf || !iloc) return;
  const kinds = new Map(metadataItems(meta, iinf));
  for (const { id, inline, extents } of itemLocations(contentOf(meta, iloc))) {
    const kind = kinds.get(id);
    if (!kind) continue;
    const source = inline && idat ? openBytes(contentOf(meta, idat)) : file;
    const parts = extents.map((extent) => contentOf(source, extent, Math.floor(MOST_BLOCK_BYTES / extents.length)));
    yield* blocksOfKind(kind, Buffer.concat(parts));
  }
}

function* metadataItems(meta: ByteSource, iinf: Box): Generator<[number, Kind]> {
  const countBytes = contentOf(meta, iinf, 1)[0] ? 4 : 2;
  for (const box of boxesIn(meta, iinf, 4 + countBytes)) {
    const entry = contentOf(meta, box);
    const idBytes = entry[0] === 3 ? 4 : 2;
    const [id, type] = [entry.readUIntBE(4, idBytes), entry.toString('latin1', 6 + idBytes, 10 + idBytes)];
    if (type === 'Exif') yield [id, 'exif'];
    if (type === 'mime' && entry.includes('application/rdf+xml')) yield [id, 'xmp'];
  }
}

/** ISO 14496-12's item location box. An `inline` item lies in `idat`, and its extents count from there. */
function* itemLocations(iloc: Buffer): Generator<{ id: number; inline: boolean; extents: Span[] }> {
  let at = 6;
  const next = (size: number): number => {
    if (size > 4) return next(size - 4) * 2 ** 32 + next(4);
    return size && iloc.readUIntBE((at += size) - size, size);
  };
  const [version, sizes] = [iloc.readUInt8(0), iloc.readUInt16BE(4)];
  const sizeAt = (shift: number) => (sizes >> shift) & 15;
  const idBytes = version < 2 ? 2 : 4;
  for (let left = next(idBytes); left > 0; left--) {
    const id = next(idBytes);
    const inline = version > 0 && (next(2) & 15) === 1;
    next(2); // The data reference.
    const [base, length] = [next(sizeAt(4)), next(2)];
    if (length > MOST_EXTENTS) return;
    const extents = Array.from({ length }, () => {
      if (version > 0) next(sizeAt(0)); // The extent's index.
      const start = base + next(sizeAt(12));
      return { start, end: start + next(sizeAt(8)) };
    });
    yield { id, inline, extents };
  }
}
