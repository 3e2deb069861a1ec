import type { ByteSource } from '../../byte-source.ts';
import { readTiff } from '../../containers/tiff.ts';
import type { Format } from '../../pictures/formats.ts';
import { sniffFormat } from '../../pictures/sniff-format.ts';
import { type Block, MOST_BLOCK_BYTES } from './block.ts';
import { cr3Blocks, heifBlocks, jxlBlocks } from './box-blocks.ts';
import { jpegBlocks } from './jpeg-blocks.ts';
import { pngBlocks } from './png-blocks.ts';
import { exifBlocks, tiffBlocks } from './tiff-blocks.ts';

const MOST_WEBP_CHUNKS = 2 ** 16;
const GIF_HEAD_BYTES = 2 ** 20;
const GIF_XMP_LABEL = '\x21\xff\x0bXMP DataXMP';
const RAF_PREVIEW_POINTER = 84;
const RW2_PREVIEW_TAG = 0x2e;

function* webpBlocks(bytes: ByteSource): Generator<Block> {
  for (let at = 12, count = 0; at + 8 <= bytes.size && count < MOST_WEBP_CHUNKS; count++) {
    const header = bytes.read(at, 8);
    const [type, length] = [header.toString('latin1', 0, 4), header.readUInt32LE(4)];
    const content = () => bytes.read(at + 8, Math.min(length, MOST_BLOCK_BYTES));
    if (type === 'EXIF') yield* exifBlocks(content());
    if (type === 'XMP ') yield { kind: 'xmp', bytes: content() };
    at += 8 + length + (length % 2);
  }
}

/** A GIF's XMP is stored in one piece, up to a trailer that counts down from 255. */
function* gifBlocks(bytes: ByteSource): Generator<Block> {
  const head = bytes.read(0, GIF_HEAD_BYTES);
  const label = head.indexOf(GIF_XMP_LABEL, 0, 'latin1');
  if (label < 0) return;
  yield {
    kind: 'xmp',
    bytes: head.subarray(label + GIF_XMP_LABEL.length, head.indexOf('\x01\xff\xfe', label, 'latin1')),
  };
}

/** Fujifilm keeps all of the metadata in the preview. */
const rafBlocks = (bytes: ByteSource) => jpegBlocks(bytes, bytes.read(RAF_PREVIEW_POINTER, 4).readUInt32BE());

/** Panasonic keeps the fuller EXIF in the preview. */
function* rw2Blocks(bytes: ByteSource): Generator<Block> {
  yield* tiffBlocks(bytes);
  const preview = readTiff(bytes)?.first.fields.get(RW2_PREVIEW_TAG);
  if (preview) yield* jpegBlocks(bytes, preview.offset);
}

/** Every other format is a kind of TIFF. */
const READERS: Partial<Record<Format, (bytes: ByteSource) => Iterable<Block>>> = {
  jpeg: jpegBlocks,
  png: pngBlocks,
  webp: webpBlocks,
  gif: gifBlocks,
  heic: heifBlocks,
  avif: heifBlocks,
  jxl: jxlBlocks,
  cr3: cr3Blocks,
  raf: rafBlocks,
  rw2: rw2Blocks,
};

/** A picture's blocks of metadata, up to the first damage that it cannot pass, where it throws. */
export function* findBlocks(bytes: ByteSource): Generator<Block> {
  const format = sniffFormat(bytes);
  if (format) yield* (READERS[format] ?? tiffBlocks)(bytes);
}
