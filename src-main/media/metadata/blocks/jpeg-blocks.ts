import type { ByteSource } from '../../byte-source.ts';
import { contentOf } from '../../containers/boxes.ts';
import { jpegSegments } from '../../containers/jpeg-segments.ts';
import { type Block, MOST_BLOCK_BYTES } from './block.ts';
import { exifBlocks, photoshopBlocks } from './tiff-blocks.ts';

const MARKER = { app1: 0xe1, app13: 0xed };
const XMP = 'http://ns.adobe.com/xap/1.0/\0';
const EXTENDED_XMP = 'http://ns.adobe.com/xmp/extension/\0';
const PHOTOSHOP = 'Photoshop 3.0\0';

/** The metadata of the JPEG that begins at `start`. */
export function* jpegBlocks(bytes: ByteSource, start = 0): Generator<Block> {
  const extensions: Buffer[] = [];
  const resources: Buffer[] = [];
  for (const segment of metadataSegments(bytes, start)) {
    const label = segment.toString('latin1', 0, EXTENDED_XMP.length);
    if (label.startsWith('Exif\0')) yield* exifBlocks(segment);
    else if (label.startsWith(XMP)) yield { kind: 'xmp', bytes: segment.subarray(XMP.length) };
    else if (label.startsWith(EXTENDED_XMP)) extensions.push(segment.subarray(EXTENDED_XMP.length));
    else if (label.startsWith(PHOTOSHOP)) resources.push(segment.subarray(PHOTOSHOP.length));
  }
  yield* photoshopBlocks(Buffer.concat(resources));
  yield* extendedXmp(extensions);
}

function* metadataSegments(bytes: ByteSource, start: number): Generator<Buffer> {
  let taken = 0;
  for (const segment of jpegSegments(bytes, start)) {
    if (segment.marker !== MARKER.app1 && segment.marker !== MARKER.app13) continue;
    yield contentOf(bytes, segment);
    if ((taken += segment.end - segment.start) >= MOST_BLOCK_BYTES) return;
  }
}

/** Each part is its packet's digest (32 bytes), the packet's length (4) and the part's offset (4), and then the text. */
function* extendedXmp(parts: Buffer[]): Generator<Block> {
  const whole = parts.filter((part) => part.length > 40);
  for (const packet of Map.groupBy(whole, (part) => part.toString('latin1', 0, 32)).values()) {
    packet.sort((a, b) => a.readUInt32BE(36) - b.readUInt32BE(36));
    yield { kind: 'xmp', bytes: Buffer.concat(packet.map((part) => part.subarray(40))) };
  }
}
