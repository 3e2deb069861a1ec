import { inflateSync } from 'node:zlib';
import type { ByteSource } from '../../byte-source.ts';
import { decodeUnlabelled } from '../written-text.ts';
import { type Block, MOST_BLOCK_BYTES } from './block.ts';
import { exifBlocks, photoshopBlocks } from './tiff-blocks.ts';

const MOST_CHUNKS = 2 ** 17;
const TEXT_CHUNKS = ['tEXt', 'zTXt', 'iTXt'];

/** ImageMagick and Exiv2 keep a block as text: its name, its length, and its bytes in hexadecimal. */
const fromRawProfile = (text: Buffer) =>
  Buffer.from(
    text
      .toString('latin1')
      .replace(/^\n.*\n *\d+\n/, '')
      .replaceAll('\n', ''),
    'hex',
  );

function iptcProfileBlocks(text: Buffer): Iterable<Block> {
  const bytes = fromRawProfile(text);
  return bytes.toString('latin1', 0, 4) === '8BIM' ? photoshopBlocks(bytes) : [{ kind: 'iptc', bytes }];
}

const BY_KEYWORD = new Map<string, (text: Buffer) => Iterable<Block>>([
  ['XML:com.adobe.xmp', (bytes) => [{ kind: 'xmp', bytes }]],
  ['Title', (text) => [{ kind: 'text', title: decodeUnlabelled(text) }]],
  ['Description', (text) => [{ kind: 'text', description: decodeUnlabelled(text) }]],
  ['Raw profile type exif', (text) => exifBlocks(fromRawProfile(text))],
  ['Raw profile type APP1', (text) => exifBlocks(fromRawProfile(text))],
  ['Raw profile type xmp', (text) => [{ kind: 'xmp', bytes: fromRawProfile(text) }]],
  ['Raw profile type iptc', iptcProfileBlocks],
  ['Raw profile type 8bim', iptcProfileBlocks],
]);

export function* pngBlocks(bytes: ByteSource): Generator<Block> {
  for (let at = 8, count = 0; at + 8 <= bytes.size && count < MOST_CHUNKS; count++) {
    const header = bytes.read(at, 8);
    const [length, type] = [header.readUInt32BE(0), header.toString('latin1', 4)];
    const content = () => bytes.read(at + 8, Math.min(length, MOST_BLOCK_BYTES));
    if (type === 'IEND') return;
    if (type === 'eXIf') yield* exifBlocks(content());
    if (TEXT_CHUNKS.includes(type)) yield* textBlocks(type, content());
    at += 12 + length;
  }
}

function textBlocks(type: string, chunk: Buffer): Iterable<Block> {
  const end = chunk.indexOf(0);
  const read = BY_KEYWORD.get(chunk.toString('latin1', 0, end));
  try {
    return read?.(textOf(type, chunk.subarray(end + 1))) ?? [];
  } catch {
    return []; // It does not inflate, but the next chunk may.
  }
}

function textOf(type: string, afterKeyword: Buffer): Buffer {
  const inflate = (packed: Buffer) => inflateSync(packed, { maxOutputLength: MOST_BLOCK_BYTES });
  if (type === 'tEXt') return afterKeyword;
  if (type === 'zTXt') return inflate(afterKeyword.subarray(1));
  // A compression flag and method, a language and a translated keyword come first.
  const text = afterKeyword.subarray(afterKeyword.indexOf(0, afterKeyword.indexOf(0, 2) + 1) + 1);
  return afterKeyword[0] ? inflate(text) : text;
}
